"""Bringing a database up to this release's format. Its version is SQLite's user_version."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from bot.db.errors import DataError, DataFault
from bot.db.sqlite.session import SqliteSession

log = logging.getLogger(__name__)


def format_of(connection: sqlite3.Connection) -> int:
    [(version,)] = connection.execute("PRAGMA user_version")
    return int(version)


def migrate(connection: sqlite3.Connection, path: Path, migrations: Sequence[str]) -> None:
    """Runs each missing script in a transaction of its own, after copying the file."""
    version = format_of(connection)
    if 0 < version < len(migrations):
        copy_path = path.with_name(f"{path.stem}-format-{version}{path.suffix}")
        with closing(sqlite3.connect(copy_path)) as copy:
            connection.backup(copy)
        log.info("Copied the database to %s before upgrading it", copy_path)

    # Rebuilding a table drops it, which its children's keys would refuse. SQLite ignores this
    # pragma inside a transaction, so the keys are checked by hand before each commit.
    connection.execute("PRAGMA foreign_keys = OFF")
    try:
        for number, script in enumerate(migrations[version:], start=version + 1):
            # executescript is atomic only with the BEGIN inside the script.
            connection.executescript(
                f"BEGIN IMMEDIATE;\n{script}\n; PRAGMA user_version = {number};"
            )
            if orphan := SqliteSession(connection).row("PRAGMA foreign_key_check"):
                raise DataError(DataFault.LOST_ROWS, path, orphan["parent"])
            connection.commit()
    finally:
        connection.rollback()
        connection.execute("PRAGMA foreign_keys = ON")
