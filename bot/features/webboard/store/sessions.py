"""Sessions, launches that await a sign-in, and who has had the lesson."""

from dataclasses import asdict

from bot.db.session import ROWS_PER_DELETE, Session
from bot.features.play.rules.requests import Visitor
from bot.features.servers.rules.settings import LANGUAGE
from bot.features.servers.store import servers
from bot.features.webboard.rules import MOST_SESSIONS_EACH, WebSession

# These topics carry a user's ID.
SESSIONS_ENDED, LAUNCHED = "web sessions ended", "activity launched"
SESSION_REMOVED = "web session removed"  # The user may still have others.


def _stored(visitor: Visitor) -> dict[str, object]:
    place = {"server_id": visitor.server_id or 0, "channel_id": visitor.channel_id or 0}
    return asdict(visitor) | place | {"language": visitor.language or ""}


def key_for(db: Session, visitor: Visitor, lasting_until: int, browser_key: str = "") -> str | None:
    """Finds a session to use again. Given a browser, it must be one of that browser's."""
    key: str | None = db.value(
        """SELECT session_key FROM web_sessions
           WHERE user_id = :user_id AND expires_at >= :lasting_until AND name = :name
               AND server_id = :server_id AND channel_id = :channel_id AND has_daily = :has_daily
               AND COALESCE(language, '') = :language AND :browser_key IN ('', browser_key)
           LIMIT 1""",
        **_stored(visitor),
        lasting_until=lasting_until,
        browser_key=browser_key,
    )
    return key


def add(db: Session, key: str, visitor: Visitor, expires_at: int) -> None:
    """Past the limit, it takes the place of the user's oldest."""
    db.run(
        """DELETE FROM web_sessions WHERE session_key IN (
               SELECT session_key FROM web_sessions WHERE user_id = :user_id
               ORDER BY expires_at DESC LIMIT :most OFFSET :kept)""",
        user_id=visitor.user_id,
        most=ROWS_PER_DELETE,
        kept=MOST_SESSIONS_EACH - 1,
    )
    db.run(
        """INSERT INTO web_sessions
               (session_key, user_id, name, server_id, channel_id, has_daily, expires_at, language)
           VALUES (:key, :user_id, :name, :server_id, :channel_id, :has_daily, :expires_at,
                   NULLIF(:language, ''))""",
        **_stored(visitor),
        key=key,
        expires_at=expires_at,
    )


def load(db: Session, key: str, now: int) -> WebSession | None:
    row = db.row(
        """SELECT web_sessions.*, left_at
           FROM web_sessions LEFT JOIN servers USING (server_id)
           WHERE session_key = :key AND expires_at > :now""",
        key=key,
        now=now,
    )
    if row is None:
        return None
    server_id, channel_id = row["server_id"] or None, row["channel_id"] or None
    has_daily = bool(row["has_daily"]) and row["left_at"] is None
    languages = row["language"], servers.settings(db, server_id or 0)[LANGUAGE]
    visitor = Visitor(row["user_id"], row["name"], server_id, channel_id, has_daily, *languages)
    return WebSession(visitor, row["expires_at"])


def use_in_browser(db: Session, key: str, browser_key: str) -> None:
    sql = "UPDATE web_sessions SET browser_key = :browser_key WHERE session_key = :key"
    db.run(sql, key=key, browser_key=browser_key)


def end(db: Session, key: str) -> None:
    sql = "DELETE FROM web_sessions WHERE session_key = :key RETURNING user_id"
    for user_id in db.column(sql, key=key):
        db.notify(SESSION_REMOVED, user_id)


def end_in_server(db: Session, user_id: int, server_id: int) -> None:
    sql = "DELETE FROM web_sessions WHERE user_id = :user_id AND server_id = :server_id"
    db.run(sql, user_id=user_id, server_id=server_id)
    db.notify(SESSION_REMOVED, user_id)


def end_everywhere(db: Session, user_id: int) -> None:
    for table in ("web_sessions", "web_browsers"):
        db.run(f"DELETE FROM {table} WHERE user_id = :user_id", user_id=user_id)
    db.notify(SESSIONS_ENDED, user_id)


def clear_launch(db: Session, user_id: int) -> None:
    """It also tells an open Activity to ask again what it should show."""
    db.run("DELETE FROM web_launches WHERE user_id = :user_id", user_id=user_id)
    db.notify(LAUNCHED, user_id, is_frequent=True)


def save_launch(db: Session, user_id: int, channel_id: int, game_id: int, expires_at: int) -> None:
    """A person is in one Activity at a time, so only their latest launch is kept."""
    clear_launch(db, user_id)
    db.run(
        """INSERT INTO web_launches (user_id, channel_id, game_id, expires_at)
           VALUES (:user_id, :channel_id, :game_id, :expires_at)""",
        user_id=user_id,
        channel_id=channel_id,
        game_id=game_id,
        expires_at=expires_at,
    )


def take_launch(db: Session, visitor: Visitor, now: int, until: int) -> int | None:
    """Returns the game that was launched. The launch then lasts only `until`, for a retry."""
    game_id: int | None = db.value(
        """UPDATE web_launches
           SET expires_at = CASE WHEN expires_at < :until THEN expires_at ELSE :until END
           WHERE user_id = :user_id AND channel_id = :channel_id AND expires_at > :now
           RETURNING game_id""",
        user_id=visitor.user_id,
        channel_id=visitor.channel_id,
        now=now,
        until=until,
    )
    return game_id


def note_visit(db: Session, user_id: int) -> bool:
    """Returns whether it is the user's first."""
    sql = "INSERT INTO web_visitors (user_id) VALUES (:id) ON CONFLICT DO NOTHING RETURNING 1"
    return bool(db.row(sql, id=user_id))
