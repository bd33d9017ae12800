"""This feature's part in exporting and deleting data."""

from bot.db.session import Session
from bot.runtime.stored_data import StoredData, deleting_from

_TABLES = ("relay_players", "relay_steps", "relays")


def _erase_user(db: Session, user_id: int, now: int) -> None:
    """Their words stay in the run, as they do in the channel, without their ID."""
    db.run("DELETE FROM relay_players WHERE user_id = :id", id=user_id)
    db.run("UPDATE relay_steps SET user_id = NULL WHERE user_id = :id", id=user_id)
    db.run(
        "UPDATE relays SET last_player_id = NULL, version = version + 1 WHERE last_player_id = :id",
        id=user_id,
    )


STORED_DATA = StoredData(
    tables=_TABLES,
    exports={
        "relay": """SELECT server_id, words, targets, is_out, rules_met FROM relay_players
                    WHERE user_id = :user_id""",
        "relay_words": """SELECT server_id, run, number, word FROM relay_steps
                          WHERE user_id = :user_id ORDER BY server_id, run, number""",
        "relay_last_turns": """SELECT server_id, last_turn_at FROM relays
                               WHERE last_player_id = :user_id""",
    },
    servers_of_user="SELECT server_id FROM relay_players WHERE user_id = :user_id",
    erase_user=_erase_user,
    erase_server=deleting_from(*_TABLES),
)
