import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.core.errors import InputError
from bot.storage import files
from bot.storage.database import Database
from bot.storage.files import FILE_NAME
from bot.storage.migrate import bundled_migrations

CURRENT = len(bundled_migrations())
ADD_OUTAGE = "INSERT INTO outages VALUES (:n, :n)"


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


@pytest.fixture
async def db(tmp_path):
    opened = await Database.open(tmp_path)
    yield opened
    await opened.close()


@pytest.fixture
async def stored(db, tmp_path):
    async with db.write() as session:
        await session.run(ADD_OUTAGE, n=7)
    await db.close()
    return tmp_path / FILE_NAME


async def test_commits_are_durable_and_keys_are_enforced(db):
    async with db.write() as session:
        names = ["journal_mode", "synchronous", "foreign_keys", "user_version"]
        assert [await session.value(f"PRAGMA {name}") for name in names] == ["wal", 2, 1, CURRENT]


async def test_in_a_burst_a_failed_transaction_takes_no_other_with_it(db):
    async def write(n):
        async with db.write() as session:
            await session.run(ADD_OUTAGE, n=n)
            await session.run(ADD_OUTAGE, n=n if n % 3 == 0 else n + 1000)

    await asyncio.gather(*map(write, range(60)), return_exceptions=True)

    kept = [n for n in range(60) if n % 3]
    async with db.read() as session:
        stored = await session.column("SELECT began_at FROM outages ORDER BY 1")
    assert stored == kept + [n + 1000 for n in kept]


async def test_a_writer_cancelled_at_any_point_leaves_nothing_open_or_half_done(db):
    async def write(n):
        async with db.write() as session:
            await session.run(ADD_OUTAGE, n=n)
            await session.run(ADD_OUTAGE, n=-n)

    for n in range(1, 60):
        task = asyncio.create_task(write(n))
        await asyncio.sleep(n // 10 / 5000)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)

    await write(100)
    async with db.read() as session:
        assert await session.value("SELECT SUM(began_at) FROM outages") == 0


async def test_readers_see_only_what_is_committed(db):
    async with db.write() as writing:
        await writing.run(ADD_OUTAGE, n=1)
        async with db.read() as reading:
            assert await reading.rows("SELECT * FROM outages") == []


async def test_an_upgrade_copies_the_file_first_and_each_step_is_atomic(stored, monkeypatch):
    later = ["CREATE TABLE good (x); -- No line end", "CREATE TABLE half (x); NOT SQL;"]
    monkeypatch.setattr(files, "bundled_migrations", lambda: bundled_migrations() + later)

    with pytest.raises(InputError, match="syntax error"):
        await Database.open(stored.parent)

    new_tables = "SELECT name FROM sqlite_master WHERE name IN ('good', 'half')"
    assert query(stored, new_tables) == [("good",)]
    assert query(stored, "PRAGMA user_version") == [(CURRENT + 1,)]
    copy = stored.with_name(f"wordladder-format-{CURRENT}.db")
    assert query(copy, new_tables) == []
    assert (
        query(copy, "SELECT * FROM outages") == query(stored, "SELECT * FROM outages") == [(7, 7)]
    )


async def test_an_ordinary_start_makes_no_copy(stored):
    await (await Database.open(stored.parent)).close()
    assert [path.name for path in stored.parent.iterdir()] == [FILE_NAME]


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
async def test_a_newer_database_is_refused_untouched(stored, journal):
    query(stored, f"PRAGMA journal_mode = {journal}")
    query(stored, f"PRAGMA user_version = {CURRENT + 1}")
    before = stored.read_bytes()

    with pytest.raises(InputError, match="newer release"):
        await Database.open(stored.parent)

    assert stored.read_bytes() == before


async def test_an_emptied_or_missing_file_is_not_taken_for_a_new_install(stored, tmp_path):
    stored.write_bytes(b"")
    (log := stored.with_name(f"{FILE_NAME}-wal")).write_text("the last moves")
    with pytest.raises(InputError, match="is empty"):
        await Database.open(tmp_path)
    assert log.read_text() == "the last moves"

    (tmp_path / "backups").mkdir()
    stored.replace(tmp_path / "backups" / "daily-2026-01-01.db")
    with pytest.raises(InputError, match="is missing"):
        await Database.open(tmp_path)


async def test_a_file_that_is_swapped_in_use_is_a_problem(db, tmp_path):
    assert await db.problem() is None
    await db.scrub()
    (other := tmp_path / "other").touch()
    other.replace(tmp_path / FILE_NAME)
    assert "was replaced" in await db.problem()


async def test_what_cannot_be_opened_is_named(tmp_path):
    (tmp_path / FILE_NAME).write_text("These are not the bytes of a database." * 10)
    with pytest.raises(InputError, match="not a database"):
        await Database.open(tmp_path)
    with pytest.raises(InputError, match="WORDLADDER_DATA_DIR"):
        await Database.open(tmp_path / FILE_NAME / "folder")


async def test_an_awkward_folder_name(tmp_path):
    await (await Database.open(tmp_path / "a b?c#d%20é")).close()
    assert (tmp_path / "a b?c#d%20é" / FILE_NAME).exists()
