"""Trouble with the database that is no fault of the code, and may pass."""

import errno
import sqlite3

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


class UnusableError(InputError):
    """The database cannot be opened for now, as on a full disk. A later start may succeed."""


def code_of(error: BaseException | None) -> int:
    """SQLite's primary result code, or 0 if the error is not SQLite's."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


def is_storage_trouble(error: BaseException) -> bool:
    return code_of(error) in _CODES


def is_damage(error: BaseException) -> bool:
    return code_of(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def may_pass(error: BaseException) -> bool:
    is_full = isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)
    passing = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
    return is_full or code_of(error) in passing
