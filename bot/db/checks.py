"""Whether what is stored adds up, on either database."""

from collections import defaultdict

from bot.db.errors import DataError, DataFault
from bot.db.schema import tables_of
from bot.db.session import Session
from bot.db.url import Location
from bot.engine.snapshot import digest_of

_MISCOUNTED = """
    SELECT COUNT(*) FROM (
        SELECT server_id, user_id FROM (
            SELECT server_id, user_id, points * :periods AS points FROM counted_results {unbanned}
            UNION ALL SELECT server_id, user_id, -points FROM totals) AS entries
        GROUP BY server_id, user_id HAVING SUM(points) <> 0) AS players"""
_UNBANNED = "WHERE (server_id, user_id) NOT IN (SELECT server_id, user_id FROM bans)"
_MISTALLIED = """
    SELECT (SELECT COALESCE(SUM(points), 0) FROM totals)
            <> (SELECT COALESCE(SUM(points * players), 0) FROM points_tally)
        OR (SELECT COALESCE(SUM(streak), 0) FROM players)
            <> (SELECT COALESCE(SUM(streak * players), 0) FROM streak_tally)"""
_PERIODS_PER_RESULT = 4  # A result counts towards its day, week, month and all time.


def require_columns(db: Session, place: Location) -> None:
    for table in tables_of(db.format()):
        if missing := {*table.columns} - {*db.columns_of(table.name)}:
            raise DataError(DataFault.LACKS_COLUMN, place, f"{table.name}.{min(missing)}")


def require_consistent(db: Session, place: Location) -> None:
    # A banned player has no totals. Format 1 has no bans.
    miscounted = _MISCOUNTED.format(unbanned=_UNBANNED if db.format() > 1 else "")
    if db.value(miscounted, periods=_PERIODS_PER_RESULT) or db.value(_MISTALLIED):
        raise DataError(DataFault.WRONG_TOTALS, place)
    for digest in db.column("SELECT digest FROM word_sets"):
        words = db.value("SELECT words FROM word_sets WHERE digest = :digest", digest=digest)
        if digest != digest_of(str(words)):
            raise DataError(DataFault.ALTERED_WORDS, place)


def result_count(db: Session) -> int:
    return int(db.value("SELECT COUNT(*) FROM results"))


def word_lists(db: Session) -> dict[int, tuple[int, list[str]]]:
    """Maps each server to the number of words its list should have, and the list's parts."""
    parts = defaultdict(list)
    for server_id, levels in db.rows("SELECT server_id, levels FROM word_list_parts"):
        parts[server_id].append(levels)
    sizes = db.rows("SELECT server_id, words FROM word_lists")
    return {server_id: (words, parts[server_id]) for server_id, words in sizes}
