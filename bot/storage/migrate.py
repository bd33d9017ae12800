"""Bringing a database up to this release's format. Its version is SQLite's user_version."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.errors import InputError

log = logging.getLogger(__name__)


def bundled_migrations() -> list[str]:
    """The scripts in order: the first makes version 1."""
    folder = files("bot.storage") / "migrations"
    names = sorted(entry.name for entry in folder.iterdir() if entry.name.endswith(".sql"))
    return [(folder / name).read_text("utf-8") for name in names]


def refuse_newer(connection: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    if (version := _version(connection)) > len(migrations):
        raise InputError(
            f"{path} is from a newer release of Word Ladder: its format is {version}, and this "
            f"release knows {len(migrations)}. It has not been changed. Upgrade, or restore a copy."
        )


def migrate(connection: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    version = _version(connection)
    if 0 < version < len(migrations):
        copy_path = path.with_name(f"{path.stem}-format-{version}{path.suffix}")
        with closing(sqlite3.connect(copy_path)) as copy:
            connection.backup(copy)
        log.info("Copied the database to %s before upgrading it", copy_path)
    for number, script in enumerate(migrations[version:], start=version + 1):
        try:
            # executescript is atomic only with the transaction inside the script.
            connection.executescript(
                f"BEGIN IMMEDIATE;\n{script}\n; PRAGMA user_version = {number}; COMMIT;"
            )
        except BaseException:
            connection.rollback()
            raise


def _version(connection: sqlite3.Connection) -> int:
    [(version,)] = connection.execute("PRAGMA user_version")
    return int(version)
