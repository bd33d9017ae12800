"""SQLite as either end of a copy."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.db.errors import DataError, DataFault
from bot.db.receiver import Receiver, require_empty
from bot.db.schema import Table, current_format
from bot.db.session import Session
from bot.db.sqlite.copies import draft_beside, put_in_place, writing
from bot.db.sqlite.files import FILE_NAME, connect, inspect, inspect_file, prepare, sole_use_of
from bot.db.sqlite.session import SqliteSession


@contextmanager
def upgraded(folder: Path) -> Iterator[Session]:
    """Reads a snapshot in the current format. An older one is upgraded in a temporary copy."""
    with ExitStack() as stack:
        db = stack.enter_context(inspect(folder))
        if db.format() < current_format():
            scratch = Path(stack.enter_context(TemporaryDirectory()))
            db.run("VACUUM INTO :path", path=str(scratch / FILE_NAME))
            db = stack.enter_context(inspect_file(prepare(scratch)))
        db.run("BEGIN")
        yield db


@contextmanager
def receiving(target: Path) -> Iterator[Receiver]:
    """Fills a draft, which takes the target's place only if all goes well."""
    with writing(target), ExitStack() as stack:
        target.parent.mkdir(mode=0o700, exist_ok=True)
        _require_empty_file(target)
        if target.name == FILE_NAME:
            stack.enter_context(sole_use_of(target.parent))
        draft = stack.enter_context(draft_beside(target))
        with closing(connect(prepare(draft.parent), "rw")) as connection, _failing_as(target):
            connection.execute("PRAGMA journal_mode = OFF")
            connection.execute("BEGIN")
            with _without_triggers(connection):
                yield _SqliteReceiver(connection, target)
            connection.commit()
        put_in_place(draft, target)


class _SqliteReceiver(Receiver):
    def __init__(self, connection: sqlite3.Connection, path: Path) -> None:
        super().__init__(SqliteSession(connection), path)
        self._connection = connection

    def load(self, table: Table, rows: Iterable[tuple[object, ...]]) -> None:
        places = ", ".join("?" for _ in table.columns)
        self._connection.executemany(f"INSERT INTO {table.name} VALUES ({places})", rows)

    def skip_ids(self, table: Table, last: int) -> None:
        self.db.run("DELETE FROM sqlite_sequence WHERE name = :name", name=table.name)
        self.db.run(
            """INSERT INTO sqlite_sequence SELECT name, :last FROM sqlite_master
               WHERE name = :name AND sql LIKE '%AUTOINCREMENT%'""",
            name=table.name,
            last=last,
        )


def _require_empty_file(target: Path) -> None:
    if not target.exists() or not target.stat().st_size:
        return
    try:
        with inspect_file(target) as db:
            require_empty(db, target)
    except DataError as error:  # Whatever it is, it is not ours to replace.
        raise DataError(DataFault.TARGET_IS_NOT_EMPTY, target) from error


@contextmanager
def _without_triggers(connection: sqlite3.Connection) -> Iterator[None]:
    triggers = [*connection.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")]
    for name, _definition in triggers:
        connection.execute(f"DROP TRIGGER {name}")
    yield
    for _name, definition in triggers:
        connection.execute(definition)


@contextmanager
def _failing_as(target: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise DataError(DataFault.CANNOT_WRITE, target, str(error)) from error
