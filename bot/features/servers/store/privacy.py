"""This feature's part in exporting and deleting data."""

from bot.db.session import Session
from bot.runtime.stored_data import StoredData, deleting_from


def _erase_user(db: Session, user_id: int, now: int) -> None:
    """A ban stays, or erasure would be a way out of it. Reasons in the log are deleted."""
    db.run("DELETE FROM players WHERE user_id = :user_id", user_id=user_id)
    db.run("UPDATE admin_actions SET detail = '' WHERE user_id = :user_id", user_id=user_id)
    db.run(
        """UPDATE admin_actions
           SET admin_id = NULLIF(admin_id, :user_id), user_id = NULLIF(user_id, :user_id)
           WHERE admin_id = :user_id OR user_id = :user_id""",
        user_id=user_id,
    )


STORED_DATA = StoredData(
    # Triggers keep streak_tally in step with players.
    tables=(
        "servers",
        "settings",
        "days",
        "players",
        "streak_tally",
        "admin_actions",
        "bans",
        "heartbeat",
        "outages",
    ),
    exports={
        "servers": """SELECT server_id, name, seen_at, streak, best_streak, freezes, last_solved,
                             last_quit, quit_before
                      FROM players WHERE user_id = :user_id""",
        "actions_as_admin": """SELECT server_id, done_at, action, number, detail FROM admin_actions
                               WHERE admin_id = :user_id""",
        "actions_on_results": """SELECT server_id, done_at, action, number, last_number,
                                        detail AS reason
                                 FROM admin_actions WHERE user_id = :user_id""",
        "bans": "SELECT server_id FROM bans WHERE user_id = :user_id",
    },
    servers_of_user="SELECT server_id FROM players WHERE user_id = :user_id",
    erase_user=_erase_user,
    erase_server=deleting_from("players", "days", "admin_actions", "bans", "settings", "servers"),
)
