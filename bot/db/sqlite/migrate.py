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
    """Copies the file, and runs the missing scripts in one transaction.

    A failure thus leaves a format that the old release can open, and never one between releases.
    """
    version = format_of(connection)
    if version >= len(migrations):
        return
    if version:
        copy_path = path.with_name(f"{path.stem}-format-{version}{path.suffix}")
        copy_path.touch(0o600)
        with closing(sqlite3.connect(copy_path)) as copy:
            connection.backup(copy)
        log.info("Copied the database to %s before upgrading it", copy_path)

    # Rebuilding a table drops it, which its children's keys would refuse. SQLite ignores this
    # pragma inside a transaction, so the keys are checked by hand before the commit.
    connection.execute("PRAGMA foreign_keys = OFF")
    try:
        # executescript is atomic only with the BEGIN inside the script.
        connection.executescript("\n;\n".join(["BEGIN IMMEDIATE", *migrations[version:]]))
        connection.execute(f"PRAGMA user_version = {len(migrations)}")
        if orphan := SqliteSession(connection).row("PRAGMA foreign_key_check"):
            raise DataError(DataFault.LOST_ROWS, path, orphan["parent"])
        connection.commit()
    finally:
        connection.rollback()
        connection.execute("PRAGMA foreign_keys = ON")
