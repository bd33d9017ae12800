"""Servers' settings, and when the bot was removed from each."""

from dataclasses import asdict, fields

from bot.db.session import Session
from bot.features.servers.rules.settings import Results, ServerSettings
from bot.shards import Shards

_FIELDS = [field.name for field in fields(ServerSettings)]
_SAVE = f"""INSERT INTO servers ({", ".join(_FIELDS)})
            VALUES ({", ".join(f":{name}" for name in _FIELDS)})
            ON CONFLICT (server_id) DO UPDATE
            SET {", ".join(f"{name} = :{name}" for name in _FIELDS[1:])}"""


def settings(db: Session, server_id: int) -> ServerSettings:
    """Returns the server's settings, or the defaults if it has none stored."""
    row = db.row("SELECT * FROM servers WHERE server_id = :server_id", server_id=server_id)
    if row is None:
        return ServerSettings(server_id)
    stored = {name: row[name] for name in _FIELDS}
    stored |= {name: bool(row[name]) for name in ("posting", "publishes", "is_role_open")}
    stored["results"] = Results(row["results"])
    return ServerSettings(**stored)


def save(db: Session, settings: ServerSettings) -> None:
    db.run(_SAVE, **asdict(settings) | {"results": settings.results.value})


def prefixes(db: Session, shards: Shards) -> dict[int, str]:
    sql = f"SELECT server_id, prefix FROM servers WHERE prefix IS NOT NULL AND {shards.condition}"
    return {row["server_id"]: row["prefix"] for row in db.rows(sql)}


def languages(db: Session) -> dict[int, str]:
    """Those that are not English, of every shard, since any process may serve a web board."""
    return dict(
        map(tuple, db.rows("SELECT server_id, language FROM servers WHERE language <> 'en'"))
    )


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
