"""The browsers that stay signed in."""

from bot.db.session import Session
from bot.features.webboard.rules import MOST_BROWSERS_EACH, Browser
from bot.features.webboard.store.sessions import SESSION_REMOVED


def load(db: Session, key: str, now: int) -> Browser | None:
    row = db.row(
        """SELECT browser_key, user_id, name, server_id, language FROM web_browsers
           WHERE browser_key = :key AND expires_at > :now""",
        key=key,
        now=now,
    )
    return Browser(*row) if row else None


def save(db: Session, browser: Browser, expires_at: int) -> None:
    """Past the limit, it takes the place of the user's least recently used one."""
    db.run(
        """INSERT INTO web_browsers (browser_key, user_id, name, server_id, language, expires_at)
           VALUES (:key, :user_id, :name, :server_id, :language, :expires_at)
           ON CONFLICT (browser_key) DO UPDATE
           SET name = :name, server_id = :server_id, language = :language,
               expires_at = :expires_at""",
        **browser._asdict(),
        expires_at=expires_at,
    )
    db.run(
        """DELETE FROM web_browsers WHERE browser_key IN (
               SELECT browser_key FROM web_browsers WHERE user_id = :user_id AND browser_key <> :key
               ORDER BY expires_at DESC LIMIT 1 OFFSET :kept)""",
        user_id=browser.user_id,
        key=browser.key,
        kept=MOST_BROWSERS_EACH - 1,
    )


def sign_out(db: Session, browser: Browser) -> None:
    """A link may be open in several browsers, so all their sessions end. The others renew."""
    sql = "DELETE FROM web_sessions WHERE user_id = :user_id AND browser_key IS NOT NULL"
    db.run(sql, user_id=browser.user_id)
    db.notify(SESSION_REMOVED, browser.user_id)
    db.run("DELETE FROM web_browsers WHERE browser_key = :key", key=browser.key)
