"""Who changed a server's scores or words, and when."""

from bot.core.moderation import Action, Admin, Entry
from bot.db.session import Session


def record(
    db: Session,
    admin: Admin,
    now: int,
    action: Action,
    *,
    user_id: int | None = None,
    number: int | None = None,
    detail: str = "",
) -> None:
    db.run(
        """INSERT INTO admin_actions (server_id, done_at, admin_id, action, user_id, number, detail)
           VALUES (:server_id, :done_at, :admin_id, :action, :user_id, :number, :detail)""",
        server_id=admin.server_id,
        **Entry(now, admin.user_id, action, user_id, number, detail)._asdict(),
    )


def newest_first(db: Session, server_id: int, offset: int, limit: int) -> list[Entry]:
    rows = db.rows(
        """SELECT done_at, admin_id, action, user_id, number, detail FROM admin_actions
           WHERE server_id = :server_id ORDER BY action_id DESC LIMIT :limit OFFSET :offset""",
        server_id=server_id,
        offset=offset,
        limit=limit,
    )
    return [Entry(**{**row, "action": Action(row["action"])}) for row in rows]
