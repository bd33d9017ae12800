"""What can be wrong with the database or its folder."""

import errno
import sqlite3
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from bot.errors import InputError

_CODES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


class StorageError(Exception):
    """The disk is full, or the database is locked, read-only or damaged. Nothing was changed."""


class DataFault(Enum):
    OLD_SQLITE = auto()
    FOLDER_IN_USE = auto()
    FOLDER_UNUSABLE = auto()
    CANNOT_OPEN = auto()
    CANNOT_WRITE = auto()
    READ_ONLY = auto()
    NO_DATABASE = auto()
    MISSING_BESIDE_BACKUPS = auto()
    NEWER_FORMAT = auto()
    NOT_OURS = auto()
    DAMAGED = auto()
    LACKS_COLUMN = auto()
    LOST_ROWS = auto()
    WRONG_TOTALS = auto()
    ALTERED_WORDS = auto()
    TARGET_IS_FOLDER = auto()
    TARGET_IS_DATABASE = auto()
    TARGET_IS_NO_BACKUP = auto()
    NO_SUCH_BACKUP = auto()
    SOURCE_IS_DATABASE = auto()


@dataclass(eq=False)
class DataError(InputError):
    """A problem for the host to fix. `detail` is a name, a number or the system's own report.

    `is_temporary` is set where a later start may succeed, as on a full disk.
    """

    fault: DataFault
    path: Path
    detail: str = ""
    is_temporary: bool = False


def code_of(error: BaseException | None) -> int:
    """SQLite's primary result code, or 0 if the error is not SQLite's."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_storage_trouble(error: BaseException) -> bool:
    return code_of(error) in _CODES


def is_damage(error: BaseException) -> bool:
    return code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_temporary(error: BaseException) -> bool:
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    passing = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
    return is_full or code_of(error) in passing
