"""A connection with a thread of its own, which takes one whole piece of work at a time."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

import aiosqlite

from bot.storage.errors import StorageError, is_damage, is_storage_trouble
from bot.storage.files import MEND, connect
from bot.storage.session import Session

T = TypeVar("T")
Work = Callable[[Session], T]


class _Thread(aiosqlite.Connection):
    """aiosqlite sends its thread a statement at a time, and each trip costs more than most
    statements do. This sends a whole transaction.
    """

    async def perform(self, work: Work[T], begin: str) -> T:
        connection, is_abandoned = self._conn, False

        def transaction() -> T:
            connection.execute(begin)
            try:
                outcome = work(Session(connection))
                if not is_abandoned:
                    connection.commit()
                return outcome
            except StopIteration as error:  # A future refuses it, and its caller would never wake.
                raise RuntimeError("A transaction raised StopIteration") from error
            finally:
                connection.rollback()

        try:
            # In the caller's context, as with to_thread: a simulated clock lives there.
            outcome = self._execute(copy_context().run, transaction)  # type: ignore[no-untyped-call]
            return cast(T, await outcome)
        except asyncio.CancelledError:
            is_abandoned = True
            await self.rollback()  # Queued behind it, so nothing is committed after we have left.
            raise


class Connection:
    """It connects on first use. `damage` says what is wrong, once the file is known to be."""

    def __init__(self, path: Path, *, is_writer: bool) -> None:
        self._connect = partial(connect, path, "rw" if is_writer else "ro")
        self._begin = "BEGIN IMMEDIATE" if is_writer else "BEGIN"
        self._turns = asyncio.Lock()
        self._thread: _Thread | None = None
        self._is_closed = False
        self._last_failure: StorageError | None = None
        self.damage: str | None = None

    async def in_transaction(self, work: Work[T]) -> T:
        """It is rolled back if `work` raises, or if the caller is cancelled before the commit."""
        return await self._perform(work, self._begin)

    async def outside_transaction(self, work: Work[T]) -> T:
        return await self._perform(work, begin="")

    async def disconnect(self, for_good: bool = False) -> None:
        async with self._turns:
            self._is_closed |= for_good
            thread, self._thread = self._thread, None
            if thread:
                await thread.close()

    async def _perform(self, work: Work[T], begin: str) -> T:
        failure_before = self._last_failure
        async with self._turns:
            if self._is_closed:
                raise StorageError("the database has been closed")
            if self._last_failure is not failure_before:
                # It failed while we queued. A try each would keep the last one waiting for minutes.
                raise StorageError(str(self._last_failure))
            try:
                if self._thread is None:
                    self._thread = cast(_Thread, await _Thread(self._connect, iter_chunk_size=1))
                return await self._thread.perform(work, begin)
            except sqlite3.Error as error:
                if not is_storage_trouble(error):
                    raise
                if is_damage(error):
                    self.damage = f"{error}. {MEND}"
                self._last_failure = StorageError(self.damage or str(error))
                raise self._last_failure from error
