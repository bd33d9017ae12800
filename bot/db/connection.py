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
# For the log and the health check.
_AFTER_DAMAGE = "Stop the bot, and run `wordladder restore` on the newest file in backups/."


class Connection:
    """It connects on first use. `damage` says what is wrong, once the file is known to be."""

    def __init__(self, path: Path, *, is_writer: bool) -> None:
        self._connect = partial(connect, path, "rw" if is_writer else "ro")
        self._begin = "BEGIN IMMEDIATE" if is_writer else "BEGIN"
        self._turns = asyncio.Lock()
        self._thread: Worker | None = None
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
                    self._thread = cast(Worker, await Worker(self._connect, iter_chunk_size=1))
                return await self._thread.perform(work, begin)
            except sqlite3.Error as error:
                if not is_storage_trouble(error):
                    raise
                if is_damage(error):
                    self.damage = f"{error}. {_AFTER_DAMAGE}"
                self._last_failure = StorageError(self.damage or str(error))
                raise self._last_failure from error
