"""The bot's database. A transaction is a function, which is run in one of its threads."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

from bot.db.connection import Connection
from bot.db.errors import DataError, DataFault, StorageError, code_of
from bot.db.files import SECONDS_FOR_A_LOCK, prepare, share_mode_with_logs
from bot.db.session import Session, Work

T = TypeVar("T")

SECONDS_FOR_A_PROBE = 5


class Database:
    """One connection that writes and one that reads. Close it, or the process cannot exit."""

    def __init__(self, path: Path, inode: int) -> None:
        self._inode = inode
        self._path = path
        self._writer = Connection(path, is_writer=True)
        self._reader = Connection(path, is_writer=False)
        self._was_read_only = False
        self._listeners: dict[str, list[Callable[[int], None]]] = defaultdict(list)

    @classmethod
    async def open(cls, folder: Path) -> Self:
        path = await asyncio.to_thread(prepare, folder)
        database = cls(path, (await asyncio.to_thread(path.stat)).st_ino)
        try:
            # Connect now, so that SQLite's log files exist before the disk can fill up.
            await database._writer.outside_transaction(lambda _: None)
        except StorageError as error:
            raise DataError(DataFault.CANNOT_OPEN, path, str(error), is_temporary=True) from error
        return database

    async def write(self, work: Work[T]) -> T:
        """Runs a transaction. Its changes are all on disk on return, and none is if it raises."""
        if self._was_read_only:
            # SQLite looks at a file's permissions only when the first connection opens it.
            self._was_read_only = False
            await self._reader.disconnect()
            await self._writer.disconnect()
            await asyncio.to_thread(share_mode_with_logs, self._path)
        try:
            outcome, notices = await self._writer.in_transaction(lambda db: (work(db), db.notices))
        except StorageError as error:
            if code_of(error.__cause__) == sqlite3.SQLITE_READONLY:
                self._was_read_only = True
            raise
        for topic, subject_id in notices:
            for listener in self._listeners[topic]:
                listener(subject_id)
        return outcome

    def listen(self, topic: str, listener: Callable[[int], None]) -> None:
        """Calls `listener` with the subject's ID after each commit that has notified the topic."""
        self._listeners[topic].append(listener)

    async def read(self, work: Work[T]) -> T:
        """Runs `work` on a snapshot of what has been committed, never waiting for a writer."""
        return await self._reader.in_transaction(work)

    async def long_read(self, work: Work[T]) -> T:
        """Runs a slow read on a connection of its own, so that it holds up no other read."""
        reader = Connection(self._path, is_writer=False)
        try:
            return await reader.in_transaction(work)
        finally:
            await reader.disconnect()

    async def problem(self) -> str | None:
        """Describes what prevents writing, or returns None if nothing does."""
        if damage := self._writer.damage or self._reader.damage:
            return damage
        try:
            if (await asyncio.to_thread(self._path.stat)).st_ino != self._inode:
                return "its file was replaced while the bot ran"
            async with asyncio.timeout(SECONDS_FOR_A_PROBE):
                await self.write(_probe_write)
        except (StorageError, OSError) as error:
            return str(error) or "too busy to answer"
        return None

    async def scrub(self) -> bool:
        """Empties the write-ahead log, where deleted rows linger.

        Returns False if it could not, as when a reader is using the log.
        """
        with suppress(StorageError):
            return await self._writer.outside_transaction(_empty_the_log)
        return False

    async def close(self) -> None:
        await self._reader.disconnect(for_good=True)
        await self._writer.disconnect(for_good=True)


def _probe_write(db: Session) -> None:
    db.run(f"PRAGMA user_version = {db.value('PRAGMA user_version'):d}")


def _empty_the_log(db: Session) -> bool:
    db.run("PRAGMA busy_timeout = 100")
    try:
        [checkpoint] = db.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        db.run(f"PRAGMA busy_timeout = {SECONDS_FOR_A_LOCK * 1000}")
    return not checkpoint["busy"]
