import sqlite3
from contextlib import closing

import pytest

from bot.db.opening import open_database
from bot.db.schema import bundled_migrations
from bot.db.sqlite import files
from bot.db.sqlite.files import FILE_NAME
from bot.errors import InputError
from bot.hosting.messages import explaining_data_errors
from tests.db.writes import add

pytestmark = pytest.mark.database("sqlite")

CURRENT = len(bundled_migrations())


def query(path, sql):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(sql).fetchall()


@pytest.fixture
async def stored(database, tmp_path):
    await add(database, 7)
    await database.close()
    return tmp_path / FILE_NAME


async def test_commits_are_durable_and_keys_are_enforced(database):
    names = ["journal_mode", "synchronous", "foreign_keys", "user_version"]
    values = await database.write(
        lambda session: [session.value(f"PRAGMA {name}") for name in names], 1
    )
    assert values == ["wal", 2, 1, CURRENT]


async def test_an_upgrade_copies_the_file_first_and_is_all_or_nothing(stored, monkeypatch):
    later = ["CREATE TABLE good (x); -- No line end", "CREATE TABLE half (x); NOT SQL;"]
    monkeypatch.setattr(files, "bundled_migrations", lambda: bundled_migrations() + later)

    with pytest.raises(InputError, match="syntax error"), explaining_data_errors():
        await open_database(stored.parent)

    new_tables = "SELECT name FROM sqlite_master WHERE name IN ('good', 'half')"
    assert query(stored, new_tables) == []
    assert query(stored, "PRAGMA user_version") == [(CURRENT,)]
    copy = stored.with_name(f"wordladder-format-{CURRENT}.db")
    assert query(copy, new_tables) == []
    assert (
        query(copy, "SELECT began_at FROM outages")
        == query(stored, "SELECT began_at FROM outages")
        == [(7,)]
    )


async def test_an_ordinary_start_makes_no_copy(stored):
    await (await open_database(stored.parent)).close()
    assert [path.name for path in stored.parent.iterdir()] == [FILE_NAME]


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
async def test_a_newer_database_is_refused_untouched(stored, journal):
    query(stored, f"PRAGMA journal_mode = {journal}")
    query(stored, f"PRAGMA user_version = {CURRENT + 1}")
    before = stored.read_bytes()

    with pytest.raises(InputError, match="newer release"), explaining_data_errors():
        await open_database(stored.parent)

    assert stored.read_bytes() == before


async def test_an_emptied_or_missing_file_is_not_taken_for_a_new_install(stored, tmp_path):
    stored.write_bytes(b"")
    (log := stored.with_name(f"{FILE_NAME}-wal")).write_text("the last moves")
    with pytest.raises(InputError, match="is empty"), explaining_data_errors():
        await open_database(tmp_path)
    assert log.read_text() == "the last moves"

    (tmp_path / "backups").mkdir()
    stored.replace(tmp_path / "backups" / "daily-2026-01-01.db")
    with pytest.raises(InputError, match="is missing"), explaining_data_errors():
        await open_database(tmp_path)


async def test_a_file_that_is_swapped_in_use_is_a_problem(database, tmp_path):
    assert await database.problem() is None
    await database.scrub()
    (other := tmp_path / "other").touch()
    other.replace(tmp_path / FILE_NAME)
    assert "was replaced" in await database.problem()


async def test_what_cannot_be_opened_is_named(tmp_path):
    (tmp_path / FILE_NAME).write_text("These are not the bytes of a database." * 10)
    with pytest.raises(InputError, match="not a database"), explaining_data_errors():
        await open_database(tmp_path)
    with pytest.raises(InputError, match="WORDLADDER_DATA_DIR"), explaining_data_errors():
        await open_database(tmp_path / FILE_NAME / "folder")


async def test_an_awkward_folder_name(tmp_path):
    await (await open_database(tmp_path / "a b?c#d%20é")).close()
    assert (tmp_path / "a b?c#d%20é" / FILE_NAME).exists()


REBUILD = """
    CREATE TABLE new_word_sets (digest TEXT PRIMARY KEY, words TEXT NOT NULL CHECK (words <> ''));
    INSERT INTO new_word_sets SELECT * FROM word_sets {};
    DROP TABLE word_sets;
    ALTER TABLE new_word_sets RENAME TO word_sets;"""


@pytest.fixture
def with_child_row(stored):
    with closing(sqlite3.connect(stored)) as db, db:
        db.execute("INSERT INTO word_sets VALUES ('abc', 'cat cot')")
        db.execute(
            """INSERT INTO puzzles (start_word, end_word, par, ladder, word_set)
               VALUES ('a', 'b', 1, 'a b', 'abc')"""
        )
    return stored


async def test_a_migration_can_rebuild_a_table_that_others_refer_to(with_child_row, monkeypatch):
    later = [REBUILD.format("")]
    monkeypatch.setattr(files, "bundled_migrations", lambda: bundled_migrations() + later)

    database = await open_database(with_child_row.parent)
    try:
        with pytest.raises(sqlite3.IntegrityError, match="CHECK"):
            await database.write(
                lambda session: session.run("INSERT INTO word_sets VALUES ('x', '')"), 1
            )
        with pytest.raises(sqlite3.IntegrityError, match="FOREIGN KEY"):
            await database.write(lambda session: session.run("DELETE FROM word_sets"), 1)
    finally:
        await database.close()
    joined = "SELECT words FROM puzzles JOIN word_sets ON digest = word_set"
    assert query(with_child_row, joined) == [("cat cot",)]


async def test_a_migration_that_loses_a_parent_row_is_undone(with_child_row, monkeypatch):
    later = [REBUILD.format("WHERE FALSE")]
    monkeypatch.setattr(files, "bundled_migrations", lambda: bundled_migrations() + later)

    with (
        pytest.raises(InputError, match="lost rows of its table word_sets"),
        explaining_data_errors(),
    ):
        await open_database(with_child_row.parent)

    assert query(with_child_row, "PRAGMA user_version") == [(CURRENT,)]
    assert query(with_child_row, "SELECT digest FROM word_sets") == [("abc",)]


async def test_a_savepoints_journal_is_not_held_in_memory(database):
    """There SQLite walks all of it after each statement, so a large write takes quadratic time."""
    assert await database.write(lambda session: session.value("PRAGMA temp_store"), 1) == 0
