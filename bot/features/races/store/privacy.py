"""This feature's part in exporting and deleting data."""

from collections.abc import Iterator

from bot.db.session import Session
from bot.features.play.store.deletion import erase_games
from bot.features.races.rules import KEPT_FOR
from bot.features.races.store import racers, races
from bot.runtime.stored_data import StoredData, deleting_from, run_to_the_end


def _erase_history(db: Session, user_id: int, now: int) -> Iterator[None]:
    while row := db.row(
        """SELECT server_id, race_id FROM races WHERE starter_id = :id
           UNION ALL SELECT server_id, race_id FROM racers JOIN races USING (race_id)
           WHERE user_id = :id LIMIT 1""",
        id=user_id,
    ):
        server_id, race_id = row
        db.lock([server_id])
        racers.remove(db, race_id, user_id)
        for puzzle_id in races.puzzle_ids(db, race_id):
            erase_games(db, puzzle_id, user_id, is_puzzle_kept=True)
        db.run(
            """UPDATE races SET starter_id = (
                   SELECT user_id FROM racers WHERE race_id = :id AND NOT has_left
                   ORDER BY number LIMIT 1)
               WHERE race_id = :id AND starter_id = :user_id""",
            id=race_id,
            user_id=user_id,
        )
        if (race := races.load(db, race_id)) and race.is_open(now):
            races.note_progress(db, race, now)
        yield


def _erase_user(db: Session, user_id: int, now: int) -> None:
    run_to_the_end(_erase_history(db, user_id, now))  # They may have played on meanwhile.
    db.run("DELETE FROM race_records WHERE user_id = :id", id=user_id)


def _erase_server(db: Session, server_id: int) -> Iterator[None]:
    sql = "SELECT race_id FROM races WHERE server_id = :id LIMIT 1"
    while race_id := db.value(sql, id=server_id):
        yield from races.remove(db, race_id)
    yield from deleting_from("race_records")(db, server_id)


def _delete_expired(db: Session, now: int) -> Iterator[None]:
    sql = "SELECT server_id, race_id FROM races WHERE closes_at < :at LIMIT 1"
    while row := db.row(sql, at=now - KEPT_FOR):
        db.lock([row["server_id"]])
        yield from races.remove(db, row["race_id"])


STORED_DATA = StoredData(
    tables=("races", "race_rounds", "racers", "race_records"),
    exports={
        "races_started": """SELECT race_id, server_id, channel_id, rounds, seconds, closes_at
                            FROM races WHERE starter_id = :user_id""",
        "races": """SELECT race_id, server_id, channel_id, points, seconds_left, has_left
                    FROM racers JOIN races USING (race_id) WHERE user_id = :user_id""",
        "race_records": "SELECT server_id, played, won FROM race_records WHERE user_id = :user_id",
    },
    erase_history=_erase_history,
    erase_user=_erase_user,
    erase_server=_erase_server,
    delete_expired=_delete_expired,
)
