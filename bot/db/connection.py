"""A connection with a thread of its own, which takes one whole piece of work at a time."""

import asyncio
import sqlite3
from functools import partial
from pathlib import Path
from typing import TypeVar, cast

from bot.db.errors import StorageError, is_damage, is_storage_trouble
from bot.db.files import connect
from bot.db.session import Work
from bot.db.worker import Worker

T = TypeVar("T")
# This advice appears in the log and in the health check.
_RESTORE_ADVICE = "Stop the bot, and run `wordladder restore` on the newest file in backups/."


class Connection:
    """Connects on first use. `damage` describes any corruption that has been found."""

    def __init__(self, path: Path, *, is_writer: bool) -> None:
        self._connect = partial(connect, path, "rw" if is_writer else "ro")
        self._begin = "BEGIN IMMEDIATE" if is_writer else "BEGIN"
        self._lock = asyncio.Lock()
        self._thread: Worker | None = None
        self._is_closed = False
        self._last_failure: StorageError | None = None
        self.damage: str | None = None

    async def in_transaction(self, work: Work[T]) -> T:
        """Runs `work`. Rolls back if it raises, or if the caller is cancelled before the commit."""
        return await self._perform(work, self._begin)

    async def outside_transaction(self, work: Work[T]) -> T:
        return await self._perform(work, begin="")

    async def disconnect(self, for_good: bool = False) -> None:
        async with self._lock:
            if for_good:
                self._is_closed = True
            thread, self._thread = self._thread, None
            if thread:
                await thread.close()

    async def _perform(self, work: Work[T], begin: str) -> T:
        failure_before = self._last_failure
        async with self._lock:
            if self._is_closed:
                raise StorageError("the database has been closed")
            if self._last_failure is not failure_before:
                # The database failed while we queued. If each waiter tried, the last would wait
                # minutes.
                raise StorageError(str(self._last_failure))
            try:
                if self._thread is None:
                    self._thread = cast(Worker, await Worker(self._connect, iter_chunk_size=1))
                return await self._thread.perform(work, begin)
            except sqlite3.Error as error:
                if not is_storage_trouble(error):
                    raise
                if is_damage(error):
                    self.damage = f"{error}. {_RESTORE_ADVICE}"
                self._last_failure = StorageError(self.damage or str(error))
                raise self._last_failure from error
