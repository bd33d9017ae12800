"""This feature's part in exporting and deleting data."""

from bot.db.session import Session
from bot.features.scores.store import pulse
from bot.features.servers.store.players import IN_OWN_SERVER
from bot.runtime.stored_data import StoredData, deleting_from

_OWN = f"{IN_OWN_SERVER} AND user_id = :user_id"


def _erase_user(db: Session, user_id: int, now: int) -> None:
    db.run(f"DELETE FROM totals WHERE {_OWN}", user_id=user_id)
    db.run(f"DELETE FROM results WHERE {_OWN}", user_id=user_id)


STORED_DATA = StoredData(
    # Triggers keep the tally in step with totals.
    tables=("results", "totals", "points_tally", "activity_counts"),
    exports={
        "results": f"""SELECT server_id, number, date, steps, hints, points, stars,
                              finished_at, is_voided
                       FROM results JOIN days USING (server_id, number)
                       WHERE {_OWN} ORDER BY server_id, number""",
        "totals": f"SELECT server_id, period, points, stars FROM totals WHERE {_OWN}",
    },
    erase_user=_erase_user,
    erase_server=deleting_from("totals", "results", "activity_counts"),
    delete_expired=pulse.delete_expired,
)
