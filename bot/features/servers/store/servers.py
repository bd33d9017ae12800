"""Servers' settings, and when the bot was removed from each."""

from dataclasses import asdict

from bot.db.session import Session
from bot.features.servers.rules.settings import ServerSettings


def settings(db: Session, server_id: int) -> ServerSettings:
    """Returns the server's settings, or the defaults if it has none stored."""
    row = db.row(
        """SELECT timezone, hour, length, prefix, channel_id, role_id, posting
           FROM servers WHERE server_id = :server_id""",
        server_id=server_id,
    )
    stored = {**row, "posting": bool(row["posting"])} if row else {}
    return ServerSettings(server_id, **stored)


def save(db: Session, settings: ServerSettings) -> None:
    db.run(
        """INSERT INTO servers
               (server_id, timezone, hour, length, prefix, channel_id, role_id, posting)
           VALUES (:server_id, :timezone, :hour, :length, :prefix, :channel_id, :role_id, :posting)
           ON CONFLICT (server_id) DO UPDATE SET
               timezone = :timezone, hour = :hour, length = :length, prefix = :prefix,
               channel_id = :channel_id, role_id = :role_id, posting = :posting""",
        **asdict(settings),
    )


def prefixes(db: Session) -> dict[int, str]:
    rows = db.rows("SELECT server_id, prefix FROM servers WHERE prefix IS NOT NULL")
    return {row["server_id"]: row["prefix"] for row in rows}


def ensure(db: Session, server_id: int) -> None:
    """Stores default settings if the server has no row yet, since other rows refer to it."""
    save(db, settings(db, server_id))


def departures(db: Session) -> dict[int, int | None]:
    """Every server, with the time that the bot was removed from it, if it was."""
    return dict(map(tuple, db.rows("SELECT server_id, left_at FROM servers")))


def has_left(db: Session, server_id: int) -> bool:
    return db.value("SELECT left_at FROM servers WHERE server_id = :id", id=server_id) is not None


def set_departures(db: Session, changes: dict[int, int | None]) -> None:
    db.run_each(
        "UPDATE servers SET left_at = :left_at WHERE server_id = :server_id",
        [{"server_id": server_id, "left_at": left_at} for server_id, left_at in changes.items()],
    )
