"""Whether a database, of any format, is sound."""

import os
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from bot.db.errors import DataError, DataFault
from bot.db.files import logs_of
from bot.db.migrate import bundled_migrations
from bot.db.session import Session
from bot.engine.snapshot import digest_of

_MISCOUNTED = """
    SELECT COUNT(*) FROM (
        SELECT server_id, user_id FROM (
            SELECT server_id, user_id, points * :periods AS points FROM counted_results
            UNION ALL SELECT server_id, user_id, -points FROM totals) AS entries
        GROUP BY server_id, user_id HAVING SUM(points) <> 0) AS players"""
_MISTALLIED = """
    SELECT (SELECT TOTAL(points) FROM totals) <> (SELECT TOTAL(points * players) FROM points_tally)
        OR (SELECT TOTAL(streak) FROM players) <> (SELECT TOTAL(streak * players) FROM streak_tally)
"""
_PERIODS_PER_RESULT = 4  # A result counts towards its day, week, month and all time.
_COLUMNS = """SELECT tables.name || '.' || columns.name
              FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
              WHERE tables.type = 'table'"""


def require_writable(path: Path) -> None:
    if not all(os.access(file, os.W_OK) for file in (path, *logs_of(path)) if file.exists()):
        raise DataError(DataFault.READ_ONLY, path)


def require_sound(db: Session, path: Path) -> None:
    if (verdict := db.value("PRAGMA integrity_check(1)")) != "ok":
        raise DataError(DataFault.DAMAGED, path, verdict.splitlines()[-1])
    expected = _columns_of_format(db.value("PRAGMA user_version"))
    if missing := expected - {*db.column(_COLUMNS)}:
        raise DataError(DataFault.LACKS_COLUMN, path, min(missing))
    if orphan := db.row("PRAGMA foreign_key_check"):
        raise DataError(DataFault.LOST_ROWS, path, orphan["parent"])
    if db.value(_MISCOUNTED, periods=_PERIODS_PER_RESULT) or db.value(_MISTALLIED):
        raise DataError(DataFault.WRONG_TOTALS, path)
    for digest in db.column("SELECT digest FROM word_sets"):
        words = db.value("SELECT words FROM word_sets WHERE digest = :digest", digest=digest)
        if digest != digest_of(str(words)):
            raise DataError(DataFault.ALTERED_WORDS, path)


def _columns_of_format(version: int) -> set[str]:
    with closing(sqlite3.connect(":memory:")) as model:
        for script in bundled_migrations()[:version]:
            model.executescript(script)
        return {*Session(model).column(_COLUMNS)}


def result_count(db: Session) -> int:
    return int(db.value("SELECT COUNT(*) FROM results"))


def word_lists(db: Session) -> dict[int, tuple[int, list[str]]]:
    """Maps each server to the number of words its list should have, and the list's parts."""
    parts = defaultdict(list)
    for server_id, levels in db.rows("SELECT server_id, levels FROM word_list_parts"):
        parts[server_id].append(levels)
    sizes = db.rows("SELECT server_id, words FROM word_lists")
    return {server_id: (words, parts[server_id]) for server_id, words in sizes}
