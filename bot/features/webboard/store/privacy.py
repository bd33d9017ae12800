"""This feature's part in exporting and deleting data."""

from collections.abc import Iterator

from bot.db.session import Session
from bot.features.webboard.rules import SIGN_IN_LASTS
from bot.features.webboard.store import sessions
from bot.runtime.stored_data import StoredData, deleting_from


def _erase_user(db: Session, user_id: int, now: int) -> None:
    sessions.end_everywhere(db, user_id)
    for table in ("web_members", "web_launches", "web_visitors"):
        db.run(f"DELETE FROM {table} WHERE user_id = :user_id", user_id=user_id)


def _erase_server(db: Session, server_id: int) -> Iterator[None]:
    yield from deleting_from("web_sessions", "web_members")(db, server_id)
    db.run("UPDATE web_browsers SET server_id = 0 WHERE server_id = :id", id=server_id)


def _delete_expired(db: Session, now: int) -> Iterator[None]:
    for table in ("web_sessions", "web_browsers", "web_launches"):
        while db.delete_some(table, "expires_at <= :now", now=now):
            yield
    while db.delete_some("web_members", "checked_at <= :then", then=now - SIGN_IN_LASTS):
        yield


STORED_DATA = StoredData(
    tables=("web_sessions", "web_browsers", "web_members", "web_launches", "web_visitors"),
    exports={
        "web_sessions": """SELECT NULLIF(server_id, 0) AS server_id,
                                  NULLIF(channel_id, 0) AS channel_id, name, language, expires_at
                           FROM web_sessions WHERE user_id = :user_id""",
        "web_browsers": """SELECT NULLIF(server_id, 0) AS server_id, name, language, expires_at
                           FROM web_browsers WHERE user_id = :user_id""",
        "web_servers": """SELECT server_id, NULLIF(channel_id, 0) AS channel_id, name, checked_at
                          FROM web_members WHERE user_id = :user_id""",
        "web_launches": """SELECT channel_id, game_id, expires_at FROM web_launches
                           WHERE user_id = :user_id""",
        "web_visits": "SELECT TRUE AS is_past_lesson FROM web_visitors WHERE user_id = :user_id",
    },
    erase_user=_erase_user,
    erase_server=_erase_server,
    delete_expired=_delete_expired,
)
