import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.hosting.backups import DailyBackups
from bot.runtime.clock import HOUR
from tests.facts import tells

FIXTURE = Path(__file__).parents[1] / "releases" / "format-1.db"


@pytest.fixture
def database(tmp_path, monkeypatch):
    monkeypatch.setenv("WORDLADDER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("DISCORD_TOKEN", "")  # So that doctor dials nothing.
    (tmp_path / "data").mkdir()
    return Path(shutil.copy(FIXTURE, tmp_path / "data" / "wordladder.db"))


def change(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        return sorted(db.iterdump())


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


DAMAGE = {
    "is damaged: file is not": lambda path: overwrite(path, 0, b"hello"),
    "is damaged": lambda path: overwrite(path, 4096 * 3, b"\xff" * 4096),
    "not a Word Ladder database": lambda path: path.write_bytes(b""),
    "newer release": lambda path: change(path, "PRAGMA user_version = 99"),
    "lost rows": lambda path: change(path, "DELETE FROM players"),
    "totals that differ": lambda path: change(path, "UPDATE totals SET points = points + 1"),
    "differ from its results": lambda path: change(path, "DELETE FROM points_tally"),
    "lacks the column hints.": lambda path: change(path, "DROP TABLE hints"),
    "words have been altered": lambda path: change(path, "UPDATE word_sets SET words = 'cat'"),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_restore_verifies_first_and_doctor_sees_the_same(wordladder, database, cause):
    DAMAGE[cause](bad := Path(shutil.copy(database, "bad.db")))
    before = database.read_bytes()

    refused = wordladder("restore", bad)

    assert (refused.status, cause in refused.err) == (2, True)
    assert database.read_bytes() == before
    assert not [*database.parent.glob("replaced*"), *database.parent.glob(".partial*")]
    bad.replace(database)
    Path("good.db").write_bytes(before)
    assert (wordladder("backup", "good.db").status, Path("good.db").read_bytes()) == (2, before)
    [line] = [line for line in wordladder("doctor").out.splitlines() if " database: " in line]
    assert (line[:4], cause in line, "restore" in line) == ("FAIL", True, True)


def test_doctor_on_stored_words(wordladder, database):
    change(database, "UPDATE word_list_parts SET levels = 'ten cat'")
    assert tells(wordladder("doctor").out, "FAIL  word lists", "server 2", "damaged")


def test_restore_keeps_even_a_ruin_every_time(wordladder, database):
    assert wordladder("backup", "copy.db").status == 0
    for ruin in [b"first ruin", b"second ruin"]:
        database.write_bytes(ruin)
        assert wordladder("restore", "copy.db").status == 0

    kept = {path.read_bytes() for path in database.parent.glob("replaced-*.db")}
    assert kept == {b"first ruin", b"second ruin"}
    assert contents(database) == contents(FIXTURE)


def test_restore_onto_a_new_machine(wordladder, database):
    wordladder("backup", "copy.db")
    shutil.rmtree(database.parent)
    assert wordladder("restore", "copy.db").out == f"Restored copy.db to {database}\n"
    assert contents(database) == contents(FIXTURE)


def test_backup_overwrites_only_a_backup(wordladder, database):
    Path("notes.txt").write_text("mine")
    change("other.db", "CREATE TABLE mine (x)")
    for target, cause in [
        ("other.db", "is not a backup"),
        ("new/", "is a folder"),
        ("notes.txt", "is not a backup"),
        (database, "the database itself"),
        (".", "is a folder"),
        ("nowhere/copy.db", "No such file or directory"),
    ]:
        assert cause in wordladder("backup", target).err
    Path("copy.db-wal").write_text("stale")
    assert [wordladder("backup", "copy.db").status for _ in "12"] == [0, 0]
    assert not Path("copy.db-wal").exists()
    assert Path("notes.txt").read_text() == "mine"
    assert "There is no file" in wordladder("restore", "none.db").err
    database.unlink()
    assert "There is no database" in wordladder("backup", "copy.db").err


def test_daily_backups_rotate_and_a_failure_costs_only_the_expired_one(database):
    now, folder = 1_767_225_600, database.parent / "backups"
    backups = DailyBackups(database.parent, lambda: now)
    (folder / ".partial-left-by-a-kill").mkdir(parents=True)
    (folder / "mine.db").touch()
    for _ in range(20):
        backups.do_round(now)
        now += 12 * HOUR
    kept = [*(f"daily-2026-01-{day:02}.db" for day in range(4, 11)), "mine.db"]
    assert sorted(path.name for path in folder.iterdir()) == kept
    assert contents(folder / kept[0]) == contents(FIXTURE)

    DAMAGE["is damaged"](database)
    backups.do_round(now)
    assert "is damaged" in backups.problem
    assert sorted(path.name for path in folder.iterdir()) == kept[1:]


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_a_restore_by_root_keeps_the_owner(wordladder, database):
    os.chown(database, 10001, 10001)
    wordladder("restore", FIXTURE)
    assert database.stat().st_uid == 10001
