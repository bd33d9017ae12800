"""The two databases as a test sees them, with a PostgreSQL server of the test run's own."""

import os
import shutil
import socket
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

import psycopg

from bot.db import schema
from bot.db.postgres import migrate
from bot.db.schema import scripts_in
from bot.db.transfer import copy_database
from bot.db.url import PostgresUrl

PASSWORD = "not-a-real-secret"
FIRST_FORMAT_ON_POSTGRES = 2


def postgres_programs():
    """The folder of `initdb`, or None. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).resolve().parent if found else None


class Postgres:
    """A new server on a loopback port. It flushes nothing unless it `is_durable`."""

    def __init__(self, is_durable=False):
        self._programs = postgres_programs()
        self._folder = Path(mkdtemp(prefix="wordladder-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # It will not run as root.
        self._numbers = count(1)
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        self.run(
            *("initdb", "data", "--username=ladder", "--pwfile=password", "--auth=password"),
            *("--encoding=UTF8", "--locale=C", "--no-sync"),
        )
        settings = ["listen_addresses = '127.0.0.1'", f"port = {self.port}"]
        settings += ["unix_socket_directories = ''", f"fsync = {is_durable}"]
        with (self._folder / "data" / "postgresql.conf").open("a") as file:
            file.write("\n".join(settings))

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.run("pg_ctl", "stop", "--pgdata=data", "--mode=immediate", check=False)
        shutil.rmtree(self._folder)

    @property
    def pid(self):
        return int((self._folder / "data" / "postmaster.pid").read_text().split()[0])

    def run(self, program, *arguments, check=True):
        command = [self._programs / program, *arguments]
        options = {"cwd": self._folder, "user": self._user, "capture_output": True, "text": True}
        done = subprocess.run(command, **options)
        assert not (check and done.returncode), done.stderr

    def start(self):
        self.run("pg_ctl", "start", "--pgdata=data", "--log=log")

    def stop(self, mode="fast"):
        self.run("pg_ctl", "stop", "--pgdata=data", f"--mode={mode}")

    def url(self, name="postgres", port=None):
        return PostgresUrl.parse(
            f"postgresql://ladder:{PASSWORD}@127.0.0.1:{port or self.port}/{name}"
        )

    def new_database(self, options=""):
        name = f"test{next(self._numbers)}"
        sql(self.url(), f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def drop(self, url):
        sql(self.url(), f"DROP DATABASE {url.place.partition('/')[2]} WITH (FORCE)")


def sql(location, statement, *parameters):
    """Runs a statement with ? parameters, beside the bot."""
    with connected(location) as run:
        return run(statement, *parameters)


@contextmanager
def connected(location):
    """Yields `sql` for a test that runs thousands of statements, on one PostgreSQL connection.

    SQLite's file is opened for each, so that its log is recovered after a kill.
    """
    if isinstance(location, PostgresUrl):
        with psycopg.connect(location.in_full, autocommit=True) as db:
            yield partial(_on_postgres, db)
    else:
        yield partial(_on_sqlite, location)


def _on_postgres(db, statement, *parameters):
    cursor = db.execute(statement.replace("%", "%%").replace("?", "%s"), parameters)
    return cursor.fetchall() if cursor.description else []


def _on_sqlite(folder, statement, *parameters):
    with closing(sqlite3.connect(folder / "wordladder.db")) as db, db:
        return db.execute(statement, parameters).fetchall()


def put_fixture(file, location, scratch):
    """Puts a release's database in place. For PostgreSQL, that is a copy.

    The copy keeps the release's format, so that opening it runs PostgreSQL's own migrations.
    """
    folder = scratch / "fixture" if isinstance(location, PostgresUrl) else location
    folder.mkdir(exist_ok=True)
    shutil.copy(file, folder / "wordladder.db")
    if folder == location:
        return
    [(version,)] = sql(folder, "PRAGMA user_version")
    version = max(version, FIRST_FORMAT_ON_POSTGRES)

    def scripts_then(path):
        return {made: script for made, script in scripts_in(path).items() if made <= version}

    with (
        patch.object(schema, "scripts_in", scripts_then),
        patch.object(migrate, "scripts_in", scripts_then),
    ):
        copy_database(folder, location, lambda rows, *_: rows)
    assert sql(location, "SELECT version FROM wordladder_format") == [(version,)]
