"""`copy-database`, and the settings of a database and its shards."""

import asyncio
import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.cli.hosting import PG_DUMP, PG_RESTORE
from bot.config import load_settings
from bot.db.opening import open_database
from bot.db.postgres import transfer
from bot.db.schema import current_format, tables_of
from bot.db.sqlite.files import sole_use_of
from bot.errors import InputError
from bot.shards import Shards
from tests.databases import PASSWORD, postgres_programs, sql

NEW_GAME = (
    "INSERT INTO games (puzzle_id, user_id, mode) VALUES (1, 99, 'practice') RETURNING game_id"
)


@pytest.fixture
def source(current_fixture, tmp_path, monkeypatch):
    (folder := tmp_path / "data").mkdir()
    shutil.copy(current_fixture, folder / "wordladder.db")
    monkeypatch.setenv("WORDLADDER_DATA_DIR", str(folder))
    return folder


def everything(location):
    tables = tables_of(current_format())
    return {table.name: set(sql(location, f"SELECT * FROM {table.name}")) for table in tables}


def start_once(location):
    async def start():
        await (await open_database(location)).close()

    asyncio.run(start())


def tables_in(url):
    return sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")


def test_every_format_goes_to_postgres_and_back_whole(
    wordladder, source, postgres_url, fixture, tmp_path, monkeypatch
):
    shutil.copy(fixture, source / "wordladder.db")
    sql(source, "UPDATE sqlite_sequence SET seq = 500")
    before = (source / "wordladder.db").read_bytes()

    there = wordladder("copy-database", postgres_url.in_full)
    assert [path.read_bytes() for path in source.iterdir()] == [before]
    monkeypatch.setenv("WORDLADDER_DATABASE_URL", postgres_url.in_full)
    back = wordladder("copy-database", "sqlite:///back/wordladder.db")

    assert (there.status, back.status) == (0, 0)
    assert "verified every table" in there.out
    assert "results: 12 rows" in there.err
    assert PASSWORD not in there.out + there.err + back.out + back.err
    start_once(source)
    assert everything(source) == everything(postgres_url) == everything(tmp_path / "back")
    for copy in (postgres_url, tmp_path / "back"):
        assert sql(copy, NEW_GAME) == [(501,)]
        sql(copy, "DELETE FROM totals")  # The triggers are on again.
        assert sql(copy, "SELECT * FROM points_tally") == []


@pytest.mark.parametrize("fault", ["dies", "alters"])
def test_a_copy_that_fails_leaves_nothing_and_can_be_run_again(
    wordladder, source, postgres_url, monkeypatch, fault
):
    load = transfer._PostgresReceiver.load

    def load_badly(receiver, table, rows):
        load(receiver, table, rows)
        if table.name == "moves" and fault == "dies":
            receiver.db.run("SELECT pg_terminate_backend(pg_backend_pid())")
        elif table.name == "moves":
            receiver.db.run("UPDATE moves SET word = 'oops' WHERE game_id = 1 AND step = 1")

    with monkeypatch.context() as patch:
        patch.setattr(transfer._PostgresReceiver, "load", load_badly)
        failed = wordladder("copy-database", postgres_url.in_full)

    assert (failed.status, tables_in(postgres_url)) == (2, [])
    assert ("table moves" if fault == "alters" else "terminating") in failed.err
    assert wordladder("copy-database", postgres_url.in_full).status == 0


def test_a_target_that_holds_anything_is_refused(wordladder, source, postgres_url, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    sql(postgres_url, "CREATE TABLE theirs ()")
    for target in [postgres_url.in_full, "sqlite:///notes.txt", f"sqlite:///{source}"]:
        result = wordladder("copy-database", target)
        assert (result.status, "is not empty" in result.err) == (2, True)

    sql(postgres_url, "DROP TABLE theirs")
    statuses = [wordladder("copy-database", postgres_url.in_full).status for _ in range(2)]
    assert (statuses, (tmp_path / "notes.txt").read_text()) == ([0, 2], "mine")


def test_a_database_that_the_bot_was_only_started_on_is_empty(wordladder, source, postgres_url):
    start_once(postgres_url)
    sql(postgres_url, "INSERT INTO heartbeat (beat_at) VALUES (1)")

    assert wordladder("copy-database", postgres_url.in_full).status == 0
    assert everything(postgres_url) == everything(source)


@pytest.mark.slow
def test_a_copy_beside_a_running_bot_says_what_it_lacks(wordladder, source):
    with sole_use_of(source):
        result = wordladder("copy-database", "sqlite:///copy.db")
    assert (result.status, "The bot is running" in result.err) == (0, True)
    assert wordladder("restore", "copy.db").status == 0


def test_a_damaged_source_is_not_copied(wordladder, source, tmp_path):
    with closing(sqlite3.connect(source / "wordladder.db")) as db, db:
        db.execute("UPDATE results SET points = 3")
    result = wordladder("copy-database", "sqlite:///copy.db")
    assert ("totals that differ" in result.err, (tmp_path / "copy.db").exists()) == (True, False)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("mysql://ana:SECRET@127.0.0.1/x", "looks like postgresql://"),
        ("postgresql://ana:SEC@RET@127.0.0.1/x", "write @ as %40"),
        ("postgresql://ana:SEC/RET@127.0.0.1/x", "/ as %2F"),
        ("postgresql://ana:SEC%RET@127.0.0.1/x", "% as %25"),
        (
            "postgresql://127.0.0.1:1/x?password=SECRET",
            "Cannot connect to postgresql://127.0.0.1:1/x",
        ),
        ("postgresql://ana%3ASECRET%40127.0.0.1/x", "looks like postgresql://"),
        ("postgresql://ana:SECRET/x", "looks like postgresql://"),
        ("postgresql://127.0.0.1?password=SEC@RET", "write @ as %40"),
        ("postgresql://127.0.0.1/x&password=SECRET", "looks like postgresql://"),
        ("sqlite:///var/lib/nowhere/wordladder.db", "four slashes"),
    ],
)
def test_a_bad_address_is_explained_without_its_password(wordladder, source, url, cause):
    result = wordladder("copy-database", url)
    assert (result.status, cause in result.err) == (2, True)
    assert "SEC" not in result.err
    assert "RET" not in result.err


def test_a_second_address_is_refused_unquoted_and_so_is_the_source_itself(wordladder, monkeypatch):
    url = "postgresql://ana:SECRET@127.0.0.1:1/x"
    twice = wordladder("copy-database", "sqlite:///a.db", url)
    monkeypatch.setenv("WORDLADDER_DATABASE_URL", url)
    onto_itself = wordladder("copy-database", url)

    assert (twice.status, "Give one address" in twice.err) == (2, True)
    assert (onto_itself.status, "is the source" in onto_itself.err) == (2, True)
    assert "SECRET" not in twice.err + onto_itself.err


def in_order(export):
    return {
        name: sorted(part, key=str) if isinstance(part, list) else part
        for name, part in json.loads(export).items()
    }


def test_export_and_user_work_on_postgres(wordladder, source, postgres_url, monkeypatch):
    on_sqlite = wordladder("export", "--server", 1), wordladder("user", "export", 11)
    wordladder("copy-database", postgres_url.in_full)
    monkeypatch.setenv("WORDLADDER_DATABASE_URL", f"'{postgres_url.in_full}'")

    assert wordladder("export", "--server", 1) == on_sqlite[0]
    assert in_order(wordladder("user", "export", 11).out) == in_order(on_sqlite[1].out)
    assert "Erased user 11" in wordladder("user", "erase", 11).out
    assert sql(postgres_url, "SELECT * FROM players WHERE user_id = 11") == []


def test_no_command_but_run_makes_tables(wordladder, postgres_url, monkeypatch):
    monkeypatch.setenv("WORDLADDER_DATABASE_URL", postgres_url.in_full)
    for arguments in ["export --server 1", "user erase 1", "copy-database sqlite:///copy.db"]:
        assert "no Word Ladder data" in wordladder(*arguments.split()).err
    assert tables_in(postgres_url) == []


@pytest.mark.parametrize(("command", "tool"), [("backup", "pg_dump"), ("restore", "pg_restore")])
def test_backup_and_restore_point_to_postgres_own_tools(wordladder, monkeypatch, command, tool):
    monkeypatch.setenv("WORDLADDER_DATABASE_URL", "postgresql://ana:SECRET@127.0.0.1/x")
    result = wordladder(command, "file")
    assert (result.status, tool in result.err, "SECRET" in result.err) == (2, True, False)


def test_a_missing_driver_is_named(wordladder, source, monkeypatch):
    monkeypatch.setattr("bot.db.opening.find_spec", lambda name: None)
    assert "'.[postgres]'" in wordladder("copy-database", "postgresql://127.0.0.1/x").err


@pytest.mark.parametrize(
    ("count", "shards", "expected"),
    [
        ("", "", Shards()),
        ("3", "", Shards(3, (0, 1, 2))),
        ("8", "0-3", Shards(8, (0, 1, 2, 3))),
        (" 8", '"7, 2 - 3,"', Shards(8, (2, 3, 7))),
        ("", "0-3", "needs WORDLADDER_SHARD_COUNT"),
        ("8", "4-8", "the last is 7"),
        ("8", "3-0", "should look like 0-3"),
        ("8", "0 3", "should look like 0-3"),
        ("0", "0", "WORDLADDER_SHARD_COUNT is not valid"),
    ],
)
def test_shards_as_hosts_write_them(monkeypatch, tmp_path, count, shards, expected):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDLADDER_SHARD_COUNT", count)
    monkeypatch.setenv("WORDLADDER_SHARDS", shards)
    if isinstance(expected, Shards):
        assert load_settings().own_shards == expected
    else:
        with pytest.raises(InputError, match=expected):
            load_settings()


def test_the_advised_backup_and_restore_work(wordladder, source, postgres_url, tmp_path):
    def run(command):
        path = f"{postgres_programs()}{os.pathsep}{os.environ['PATH']}"
        environment = {"WORDLADDER_DATABASE_URL": postgres_url.in_full, "PATH": path}
        subprocess.run(command, shell=True, check=True, cwd=tmp_path, env=environment)

    wordladder("copy-database", postgres_url.in_full)
    run(PG_DUMP)
    sql(postgres_url, "DELETE FROM totals")
    run(PG_RESTORE)

    assert everything(postgres_url) == everything(source)
