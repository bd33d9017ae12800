"""Whether the bot has met a server before."""

from bot.db.session import Session
from bot.runtime.jobs import JobKind
from bot.runtime.stored_data import StoredData

# Its progress is the ID of the channel that an attempt has chosen.
GREET = JobKind("greeting", is_urgent=True)
STORED_DATA = StoredData(tables=("greeting_cutoff",))


def has_met(db: Session, server_id: int, joined_at: int) -> bool:
    """Whether the server has stored data, or was joined under a release that had no greeting."""
    return bool(
        db.row(
            """SELECT 1 FROM servers WHERE server_id = :server_id
               UNION ALL SELECT 1 FROM greeting_cutoff WHERE stopped_at >= :joined_at""",
            server_id=server_id,
            joined_at=joined_at,
        )
    )
