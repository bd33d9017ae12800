"""Servers' settings, and when the bot was removed from each."""

from dataclasses import asdict

from bot.db.session import Session
from bot.features.servers.rules.settings import ServerSettings
from bot.shards import Shards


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


def prefixes(db: Session, shards: Shards) -> dict[int, str]:
    sql = f"SELECT server_id, prefix FROM servers WHERE prefix IS NOT NULL AND {shards.condition}"
    return {row["server_id"]: row["prefix"] for row in db.rows(sql)}


def ensure(db: Session, server_id: int) -> None:
    """Stores default settings if the server has no row yet, since other rows refer to it."""
    save(db, settings(db, server_id))


def departures(db: Session, shards: Shards) -> dict[int, int | None]:
    """Every server of the shards, with the time that the bot was removed from it, if it was."""
    rows = db.rows(f"SELECT server_id, left_at FROM servers WHERE {shards.condition}")
    return dict(map(tuple, rows))


def has_left(db: Session, server_id: int) -> bool:
    return db.value("SELECT left_at FROM servers WHERE server_id = :id", id=server_id) is not None


def set_departure(db: Session, server_id: int, left_at: int | None) -> None:
    sql = "UPDATE servers SET left_at = :left_at WHERE server_id = :server_id"
    db.run(sql, server_id=server_id, left_at=left_at)
