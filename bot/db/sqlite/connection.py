"""A connection with a thread of its own, which takes one whole piece of work at a time."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from bot.db.errors import StorageError
from bot.db.session import Work, run_work
from bot.db.sqlite.errors import is_damage, is_storage_trouble
from bot.db.sqlite.files import connect
from bot.db.sqlite.session import SqliteSession
from bot.db.sqlite.worker import Worker

T = TypeVar("T")
# This advice appears in the log and in the health check.
_RESTORE_ADVICE = "Stop the bot, and run `wordladder restore` on the newest file in backups/."


class Connection:
    """Connects on first use. `damage` describes any corruption that has been found."""

    def __init__(self, path: Path, *, is_writer: bool) -> None:
        self._connect = partial(connect, path, "rw" if is_writer else "ro")
        self._lock = asyncio.Lock()
        self._thread: Worker | None = None
        self._is_closed = False
        self._last_failure: StorageError | None = None
        self.damage: str | None = None

    async def read(self, work: Work[T]) -> T:
        def in_snapshot(connection: sqlite3.Connection) -> T:
            connection.execute("BEGIN")
            try:
                return run_work(work, SqliteSession(connection))
            finally:
                connection.rollback()

        return await self.perform(in_snapshot)

    async def perform(self, function: Callable[[sqlite3.Connection], T]) -> T:
        """Runs `function` in the connection's thread, after any work that is already queued."""
        failure_before = self._last_failure

        def unless_it_has_failed(connection: sqlite3.Connection) -> T:
            if self._last_failure is not failure_before:
                # The database failed while we queued. If each waiter tried, the last would wait
                # minutes.
                raise StorageError(str(self._last_failure))
            with self._recording_failure():
                return function(connection)

        thread = self._thread or await self._start()
        return await thread.perform(unless_it_has_failed)

    async def _start(self) -> Worker:
        failure_before = self._last_failure
        async with self._lock:
            if self._is_closed:
                raise StorageError("the database has been closed")
            if self._thread is None and self._last_failure is not failure_before:
                raise StorageError(str(self._last_failure))
            if self._thread is None:
                with self._recording_failure():
                    self._thread = cast(Worker, await Worker(self._connect, iter_chunk_size=1))
            return self._thread

    @contextmanager
    def _recording_failure(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            if not is_storage_trouble(error):
                raise
            if is_damage(error):
                self.damage = f"{error}. {_RESTORE_ADVICE}"
            self._last_failure = StorageError(self.damage or str(error))
            raise self._last_failure from error

    async def disconnect(self, for_good: bool = False) -> None:
        async with self._lock:
            if for_good:
                self._is_closed = True
            thread, self._thread = self._thread, None
            if thread:
                await thread.close()
