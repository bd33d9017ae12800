"""Whether a database is sound."""

import os
from asyncio import to_thread
from collections import defaultdict
from pathlib import Path

import aiosqlite

from bot.core.errors import InputError
from bot.storage.database import MEND, Row, Session
from bot.storage.migrate import bundled_migrations

_MISCOUNTED = """
    SELECT COUNT(*) FROM (
        SELECT server_id, user_id FROM (
            SELECT server_id, user_id, points * :periods AS points FROM counted_results
            UNION ALL SELECT server_id, user_id, -points FROM totals) AS entries
        GROUP BY server_id, user_id HAVING SUM(points) <> 0) AS players"""
_PERIODS_PER_RESULT = 4
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table'"


def require_writable(path: Path) -> None:
    for file in (path, *path.parent.glob(f"{path.name}-*")):
        if not os.access(file, os.W_OK):
            raise InputError(f"{file} is read-only. Give this user the right to write to it.")


async def require_sound(db: Session, path: Path, advice: str = MEND) -> None:
    if not (version := await db.value("PRAGMA user_version")):
        raise InputError(f"{path} is empty, or not a Word Ladder database. {advice}")
    if (verdict := await db.value("PRAGMA integrity_check(1)")) != "ok":
        raise InputError(f"{path} is damaged: {verdict.splitlines()[-1]}. {advice}")
    if missing := await _tables_of_format(version) - {*await db.column(_TABLES)}:
        raise InputError(f"{path} lacks the table {min(missing)}. {advice}")
    if orphan := await db.row("PRAGMA foreign_key_check"):
        raise InputError(f"{path} has lost rows of its table {orphan['parent']}. {advice}")
    if await db.value(_MISCOUNTED, periods=_PERIODS_PER_RESULT):
        raise InputError(f"{path} has totals that differ from its results. {advice}")


async def _tables_of_format(version: int) -> set[str]:
    async with aiosqlite.connect(":memory:") as model:
        for script in (await to_thread(bundled_migrations))[:version]:
            await model.executescript(script)
        return {*await Session(model).column(_TABLES)}


async def result_count(db: Session) -> int:
    return int(await db.value("SELECT COUNT(*) FROM results"))


async def word_sets(db: Session) -> list[Row]:
    return await db.rows("SELECT digest, words FROM word_sets")


async def word_lists(db: Session) -> dict[int, tuple[int, list[str]]]:
    """By server: how many words its list should have, and its parts."""
    parts = defaultdict(list)
    for server_id, levels in await db.rows("SELECT server_id, levels FROM word_list_parts"):
        parts[server_id].append(levels)
    sizes = await db.rows("SELECT server_id, words FROM word_lists")
    return {server_id: (words, parts[server_id]) for server_id, words in sizes}
