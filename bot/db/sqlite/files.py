"""The database's file and folder: locking, connecting, creating and upgrading."""

import logging
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from bot.db.errors import DataError, DataFault
from bot.db.schema import bundled_migrations
from bot.db.session import Session
from bot.db.sqlite.errors import is_damage, is_temporary
from bot.db.sqlite.migrate import format_of, migrate
from bot.db.sqlite.session import SqliteSession

log = logging.getLogger(__name__)

FILE_NAME = "wordladder.db"
LOCK_NAME = "wordladder.lock"
DAMAGE_NOTE = "damage-found"
BACKUPS = "backups"
DAILY = f"{BACKUPS}/daily-????-??-??.db"
PARTIAL = ".partial-"
LOGS = ("-wal", "-shm", "-journal")
SECONDS_FOR_A_LOCK = 2
# A check reads about 60 MB a second, so a larger file is checked while the bot runs.
LARGEST_CHECKED_AT_START = 100_000_000

# These are made each day, before an upgrade, by a restore, and by a restore that is killed.
_COPIES = (DAILY, "wordladder-format-[0-9]*.db", "replaced-????-??-??-*.db", f"{PARTIAL}*/*.db")
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


@contextmanager
def sole_use_of(folder: Path) -> Iterator[None]:
    """Locks the folder against other processes. The system frees the lock if we are killed."""
    lock = FileLock(folder / LOCK_NAME, timeout=0)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise DataError(DataFault.FOLDER_IN_USE, folder) from None
    except OSError as error:
        cause = str(error.strerror)
        raise DataError(DataFault.FOLDER_UNUSABLE, folder, cause, is_temporary(error)) from error
    try:
        yield
    finally:
        lock.release()


def is_in_use(folder: Path) -> bool:
    if not (folder / LOCK_NAME).exists():
        return False
    try:
        with sole_use_of(folder):
            return False
    except DataError as error:
        return error.fault is DataFault.FOLDER_IN_USE


def prepare(folder: Path) -> Path:
    """Creates or upgrades the database as needed, and leaves a damaged or newer one alone.

    On each start, it takes away other users' rights to the database and its copies.
    """
    path = folder / FILE_NAME
    if sqlite3.sqlite_version_info < (3, 35):  # RETURNING needs this version.
        raise DataError(DataFault.OLD_SQLITE, path, sqlite3.sqlite_version)
    with as_data_errors(path):
        _make_private([path, *copies_in(folder)])
        if path.exists():
            with inspect_file(path) as db:
                is_older = db.format() < len(bundled_migrations())
            if is_older or not is_large(folder) or (folder / DAMAGE_NOTE).exists():
                check_for_damage(folder)
                (folder / DAMAGE_NOTE).unlink(missing_ok=True)
            _upgrade(path)
        else:  # Build it under another name, so that an empty database file always means damage.
            draft = _clear_for_a_new_one(folder)
            _upgrade(draft)
            draft.replace(path)
    return path


def is_large(folder: Path) -> bool:
    return (folder / FILE_NAME).stat().st_size > LARGEST_CHECKED_AT_START


def check_for_damage(folder: Path) -> None:
    with inspect(folder) as db:
        if (verdict := db.value("PRAGMA quick_check(1)")) != "ok":
            raise DataError(DataFault.DAMAGED, folder / FILE_NAME, verdict.splitlines()[-1])


def copies_in(folder: Path) -> list[Path]:
    """The copies of the database that the bot has made by itself."""
    return [path for pattern in _COPIES for path in folder.glob(pattern)]


def _make_private(databases: list[Path]) -> None:
    """Closes the files to other users. The folder may be a shared one, so it is left as it is."""
    for path in [each for database in databases for each in (database, *logs_of(database))]:
        try:
            if os.name == "posix" and (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            log.warning("Cannot keep other users from reading %s: %s", path, error.strerror)


def _upgrade(path: Path) -> None:
    with closing(connect(path, "rw")) as connection:
        migrate(connection, path, bundled_migrations())


def _clear_for_a_new_one(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    require_no_backups(folder)
    draft = folder / "new.db"
    for leftover in [draft, *logs_of(draft), *logs_of(folder / FILE_NAME)]:
        leftover.unlink(missing_ok=True)
    draft.touch(0o600)  # SQLite gives its logs the same mode.
    return draft


def require_no_backups(folder: Path) -> None:
    """Refuses to start afresh beside backups, which a new database would soon rotate away."""
    if any(folder.glob(f"{BACKUPS}/daily-*.db")):
        raise DataError(DataFault.MISSING_BESIDE_BACKUPS, folder / FILE_NAME)


def logs_of(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in LOGS]


def share_mode_with_logs(path: Path) -> None:
    """Gives the logs the database's permissions. SQLite never undoes making them read-only."""
    for each in logs_of(path):
        with suppress(OSError):
            each.chmod(path.stat().st_mode)


@contextmanager
def inspect(folder: Path) -> Iterator[Session]:
    """Reads a database that the bot may be using, and never creates or upgrades one."""
    path = folder / FILE_NAME
    with as_data_errors(path):
        if not path.exists():
            raise DataError(DataFault.NO_DATABASE, path)
    with inspect_file(path) as db:
        yield db


@contextmanager
def inspect_file(path: Path) -> Iterator[Session]:
    with as_data_errors(path):
        if not path.stat().st_size:  # SQLite would discard the log of an empty file.
            raise DataError(DataFault.NOT_OURS, path)
        with closing(connect(path, "ro")) as reader:
            version = format_of(reader)
            if not version:
                raise DataError(DataFault.NOT_OURS, path)
            if version > len(bundled_migrations()):
                raise DataError(DataFault.NEWER_FORMAT, path, str(version))
            yield SqliteSession(reader)


def connect(path: Path, mode: str) -> sqlite3.Connection:
    """Opens the database. `mode` is SQLite's: "ro" or "rw"."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=SECONDS_FOR_A_LOCK)
    connection.row_factory = sqlite3.Row
    try:
        for pragma in () if mode == "ro" else _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}").fetchall()
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def as_data_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        fault = DataFault.DAMAGED if is_damage(error) else DataFault.CANNOT_OPEN
        cause = error.strerror if isinstance(error, OSError) else error
        raise DataError(fault, path, str(cause), is_temporary(error)) from error
