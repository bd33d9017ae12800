"""Whether a file, of any format, is sound."""

import os
from pathlib import Path

from bot.db.checks import require_columns, require_consistent
from bot.db.errors import DataError, DataFault
from bot.db.session import Session
from bot.db.sqlite.files import logs_of


def require_writable(path: Path) -> None:
    if not all(os.access(file, os.W_OK) for file in (path, *logs_of(path)) if file.exists()):
        raise DataError(DataFault.READ_ONLY, path)


def require_sound(db: Session, path: Path) -> None:
    if (verdict := db.value("PRAGMA integrity_check(1)")) != "ok":
        raise DataError(DataFault.DAMAGED, path, verdict.splitlines()[-1])
    require_columns(db, path)
    if orphan := db.row("PRAGMA foreign_key_check"):
        raise DataError(DataFault.LOST_ROWS, path, orphan["parent"])
    require_consistent(db, path)
