"""Servers' settings, and when the bot was removed from each."""

from typing import Any

from bot.db.session import Session
from bot.features.servers.rules.settings import ServerSettings, Setting
from bot.shards import Shards


def ensure(db: Session, server_id: int) -> None:
    """Adds the server's row if it has none yet, since other rows refer to it."""
    db.run("INSERT INTO servers (server_id) VALUES (:id) ON CONFLICT DO NOTHING", id=server_id)


def settings(db: Session, server_id: int) -> ServerSettings:
    rows = db.rows("SELECT name, value FROM settings WHERE server_id = :id", id=server_id)
    return ServerSettings(server_id, dict(map(tuple, rows)))


def save(db: Session, server_id: int, setting: Setting[Any], value: object) -> None:
    """A setting that is at its default has no row."""
    key = {"id": server_id, "name": setting.name}
    db.run("DELETE FROM settings WHERE server_id = :id AND name = :name", **key)
    if value != setting.default:
        sql = "INSERT INTO settings (server_id, name, value) VALUES (:id, :name, :value)"
        db.run(sql, **key, value=str(value))


def values_of(db: Session, setting: Setting[Any]) -> dict[int, str]:
    """Returns the stored value of each server that has changed this setting."""
    sql = "SELECT server_id, value FROM settings WHERE name = :name"
    return dict(map(tuple, db.rows(sql, name=setting.name)))


def departures(db: Session, shards: Shards) -> dict[int, int | None]:
    """Every server of the shards, with the time that the bot was removed from it, if it was."""
    rows = db.rows(f"SELECT server_id, left_at FROM servers WHERE {shards.condition}")
    return dict(map(tuple, rows))


def has_left(db: Session, server_id: int) -> bool:
    return db.value("SELECT left_at FROM servers WHERE server_id = :id", id=server_id) is not None


def set_departure(db: Session, server_id: int, left_at: int | None) -> None:
    sql = "UPDATE servers SET left_at = :left_at WHERE server_id = :server_id"
    db.run(sql, server_id=server_id, left_at=left_at)
