"""Who changed a server's scores, words or settings, and when."""

from collections.abc import Collection

from bot.db.session import Session
from bot.features.servers.rules.members import Action, Admin, LogEntry

ENTRIES_KEPT = 10_000
CORRECTIONS_READ = 1000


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
    """Adds an entry, and drops the oldest if the server's log is full."""
    db.run(
        """INSERT INTO admin_actions
               (server_id, done_at, admin_id, action, user_id, number, detail, last_number)
           VALUES (:server_id, :done_at, :admin_id, :action, :user_id, :number, :detail,
                   :last_number)""",
        server_id=admin.server_id,
        **LogEntry(now, admin.user_id, action, user_id, number, detail, last_number)._asdict(),
    )
    db.delete_some(
        "admin_actions",
        """server_id = :server_id AND action_id <= (
               SELECT action_id FROM admin_actions WHERE server_id = :server_id
               ORDER BY action_id DESC LIMIT 1 OFFSET :kept)""",
        server_id=admin.server_id,
        kept=ENTRIES_KEPT,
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


def corrections(db: Session, server_id: int, user_id: int) -> list[tuple[bool, range]]:
    """The latest voids and restores of a player's results, oldest first.

    Each is whether it was a void, and the numbers that it covered.
    """
    rows = db.rows(
        """SELECT action, number, COALESCE(last_number, number) FROM admin_actions
           WHERE server_id = :server_id AND user_id = :user_id AND action IN ('void', 'restore')
           ORDER BY action_id DESC LIMIT :limit""",
        server_id=server_id,
        user_id=user_id,
        limit=CORRECTIONS_READ,
    )
    return [(action == Action.VOID, range(first, last + 1)) for action, first, last in rows[::-1]]


def has_change_of(db: Session, server_id: int, names: Collection[str], since: int) -> bool:
    """Whether one of these settings has been changed since then."""
    details = db.column(
        """SELECT detail FROM admin_actions
           WHERE server_id = :server_id AND action = :action AND done_at >= :since""",
        server_id=server_id,
        action=Action.SETTING.value,
        since=since,
    )
    return any(detail.partition("=")[0] in names for detail in details)


def end_before_cut(db: Session, server_id: int, number: int) -> int | None:
    """The original end of a day that is excused only because it was cut short, or else None."""
    detail = db.value(
        """SELECT detail FROM admin_actions WHERE server_id = :server_id AND number = :number
               AND (action IN ('excuse', 'unexcuse') OR action = 'cut short' AND detail <> '')
           ORDER BY action_id DESC LIMIT 1""",
        server_id=server_id,
        number=number,
    )
    return int(detail) if detail else None
