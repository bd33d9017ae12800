"""Who changed a server's scores, words or settings, and when."""

from bot.db.session import Session
from bot.features.servers.rules.members import Action, Admin, LogEntry


def record(
    db: Session,
    admin: Admin,
    now: int,
    action: Action,
    *,
    user_id: int | None = None,
    number: int | None = None,
    detail: str = "",
    last_number: int | None = None,
) -> None:
    db.run(
        """INSERT INTO admin_actions
               (server_id, done_at, admin_id, action, user_id, number, detail, last_number)
           VALUES (:server_id, :done_at, :admin_id, :action, :user_id, :number, :detail,
                   :last_number)""",
        server_id=admin.server_id,
        **LogEntry(now, admin.user_id, action, user_id, number, detail, last_number)._asdict(),
    )


def newest_first(db: Session, server_id: int, offset: int, limit: int) -> list[LogEntry]:
    rows = db.rows(
        """SELECT done_at, admin_id, action, user_id, number, detail, last_number FROM admin_actions
           WHERE server_id = :server_id ORDER BY action_id DESC LIMIT :limit OFFSET :offset""",
        server_id=server_id,
        offset=offset,
        limit=limit,
    )
    return [LogEntry(**{**row, "action": Action(row["action"])}) for row in rows]


def voids(db: Session, server_id: int, user_id: int) -> list[range]:
    """The numbers that each voiding of this player's results covered, the latest act first."""
    rows = db.rows(
        """SELECT number, COALESCE(last_number, number) FROM admin_actions
           WHERE server_id = :server_id AND user_id = :user_id AND action = 'void'
           ORDER BY action_id DESC""",
        server_id=server_id,
        user_id=user_id,
    )
    return [range(first, last + 1) for first, last in rows]
