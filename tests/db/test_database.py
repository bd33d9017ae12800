import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.db import files
from bot.db.database import Database
from bot.db.files import FILE_NAME
from bot.db.migrate import bundled_migrations
from bot.errors import InputError
from bot.hosting.messages import explaining_data_errors

CURRENT = len(bundled_migrations())
ADD_OUTAGE = "INSERT INTO outages VALUES (:n, :n)"


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


def add(db, *numbers):
    return db.write(lambda session: session.run_each(ADD_OUTAGE, [{"n": n} for n in numbers]))


def outages(db):
    return db.read(lambda session: session.column("SELECT began_at FROM outages ORDER BY 1"))


async def held_write(db, n):
    """A task in the middle of a transaction, and the event that lets it go on."""
    begun, go_on = threading.Event(), threading.Event()

    def work(session):
        session.run(ADD_OUTAGE, n=n)
        begun.set()
        go_on.wait(10)

    task = asyncio.create_task(db.write(work))
    await asyncio.to_thread(begun.wait, 10)
    return task, go_on


@pytest.fixture
async def db(tmp_path):
    opened = await Database.open(tmp_path)
    yield opened
    await opened.close()


@pytest.fixture
async def stored(db, tmp_path):
    await add(db, 7)
    await db.close()
    return tmp_path / FILE_NAME


async def test_commits_are_durable_and_keys_are_enforced(db):
    names = ["journal_mode", "synchronous", "foreign_keys", "user_version"]
    values = await db.write(lambda session: [session.value(f"PRAGMA {name}") for name in names])
    assert values == ["wal", 2, 1, CURRENT]


async def test_in_a_burst_a_failed_transaction_takes_no_other_with_it(db):
    burst = (add(db, n, n if n % 3 == 0 else n + 1000) for n in range(60))
    await asyncio.gather(*burst, return_exceptions=True)

    kept = [n for n in range(60) if n % 3]
    assert await outages(db) == kept + [n + 1000 for n in kept]


async def test_a_writer_cancelled_at_any_point_leaves_nothing_open_or_half_done(db):
    for n in range(1, 60):
        task = asyncio.create_task(add(db, n, -n))
        await asyncio.sleep(n // 10 / 5000)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)

    await add(db, 100)
    assert sum(await outages(db)) == 100


async def test_writers_cancelled_in_the_middle_or_in_the_queue_change_nothing(db):
    running, go_on = await held_write(db, 1)
    queued, last = (asyncio.create_task(add(db, n)) for n in (2, 3))
    await asyncio.sleep(0)

    running.cancel()
    queued.cancel()
    await asyncio.sleep(0.01)
    assert not running.done()  # Until its fate is settled.
    go_on.set()
    await last

    assert (running.cancelled(), await outages(db)) == (True, [3])


async def test_readers_see_only_what_is_committed_and_do_not_wait_for_it(db):
    writing, go_on = await held_write(db, 1)
    assert await outages(db) == []
    go_on.set()
    await writing
    assert await outages(db) == [1]


async def test_an_upgrade_copies_the_file_first_and_each_step_is_atomic(stored, monkeypatch):
    later = ["CREATE TABLE good (x); -- No line end", "CREATE TABLE half (x); NOT SQL;"]
    monkeypatch.setattr(files, "bundled_migrations", lambda: bundled_migrations() + later)

    with pytest.raises(InputError, match="syntax error"), explaining_data_errors():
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

    with pytest.raises(InputError, match="newer release"), explaining_data_errors():
        await Database.open(stored.parent)

    assert stored.read_bytes() == before


async def test_an_emptied_or_missing_file_is_not_taken_for_a_new_install(stored, tmp_path):
    stored.write_bytes(b"")
    (log := stored.with_name(f"{FILE_NAME}-wal")).write_text("the last moves")
    with pytest.raises(InputError, match="is empty"), explaining_data_errors():
        await Database.open(tmp_path)
    assert log.read_text() == "the last moves"

    (tmp_path / "backups").mkdir()
    stored.replace(tmp_path / "backups" / "daily-2026-01-01.db")
    with pytest.raises(InputError, match="is missing"), explaining_data_errors():
        await Database.open(tmp_path)


async def test_a_file_that_is_swapped_in_use_is_a_problem(db, tmp_path):
    assert await db.problem() is None
    await db.scrub()
    (other := tmp_path / "other").touch()
    other.replace(tmp_path / FILE_NAME)
    assert "was replaced" in await db.problem()


async def test_what_cannot_be_opened_is_named(tmp_path):
    (tmp_path / FILE_NAME).write_text("These are not the bytes of a database." * 10)
    with pytest.raises(InputError, match="not a database"), explaining_data_errors():
        await Database.open(tmp_path)
    with pytest.raises(InputError, match="WORDLADDER_DATA_DIR"), explaining_data_errors():
        await Database.open(tmp_path / FILE_NAME / "folder")


async def test_an_awkward_folder_name(tmp_path):
    await (await Database.open(tmp_path / "a b?c#d%20é")).close()
    assert (tmp_path / "a b?c#d%20é" / FILE_NAME).exists()


async def test_an_exhausted_iterator_fails_its_own_transaction_and_no_other(db):
    with pytest.raises(RuntimeError, match="StopIteration"):
        await asyncio.wait_for(db.write(lambda session: next(iter([]))), 10)

    await add(db, 1)
    assert await outages(db) == [1]


REBUILD = """
    CREATE TABLE new_word_sets (digest TEXT PRIMARY KEY, words TEXT NOT NULL CHECK (words <> ''));
    INSERT INTO new_word_sets SELECT * FROM word_sets {};
    DROP TABLE word_sets;
    ALTER TABLE new_word_sets RENAME TO word_sets;"""


@pytest.fixture
def with_child_row(stored):
    with closing(sqlite3.connect(stored)) as db, db:
        db.execute("INSERT INTO word_sets VALUES ('abc', 'cat cot')")
        db.execute("INSERT INTO puzzles VALUES (1, NULL, 'cat', 'cot', 1, 'cat cot', 'abc')")
    return stored


async def test_a_migration_can_rebuild_a_table_that_others_refer_to(with_child_row, monkeypatch):
    later = [REBUILD.format("")]
    monkeypatch.setattr(files, "bundled_migrations", lambda: bundled_migrations() + later)

    db = await Database.open(with_child_row.parent)
    try:
        with pytest.raises(sqlite3.IntegrityError, match="CHECK"):
            await db.write(lambda session: session.run("INSERT INTO word_sets VALUES ('x', '')"))
        with pytest.raises(sqlite3.IntegrityError, match="FOREIGN KEY"):
            await db.write(lambda session: session.run("DELETE FROM word_sets"))
    finally:
        await db.close()
    joined = "SELECT words FROM puzzles JOIN word_sets ON digest = word_set"
    assert query(with_child_row, joined) == [("cat cot",)]


async def test_a_migration_that_loses_a_parent_row_is_undone(with_child_row, monkeypatch):
    later = [REBUILD.format("WHERE FALSE")]
    monkeypatch.setattr(files, "bundled_migrations", lambda: bundled_migrations() + later)

    with (
        pytest.raises(InputError, match="lost rows of its table word_sets"),
        explaining_data_errors(),
    ):
        await Database.open(with_child_row.parent)

    assert query(with_child_row, "PRAGMA user_version") == [(CURRENT,)]
    assert query(with_child_row, "SELECT digest FROM word_sets") == [("abc",)]


async def test_listeners_hear_of_a_commit_and_not_of_a_rollback(db):
    heard = []
    db.listen("news", heard.append)

    def notify(session, server_id):
        session.notify("news", server_id)
        session.run(ADD_OUTAGE, n=1)

    await db.write(lambda session: notify(session, 5))
    with pytest.raises(sqlite3.IntegrityError):
        await db.write(lambda session: notify(session, 6))

    assert heard == [5]
