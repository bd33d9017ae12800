"""The connections, and transactions on them."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from pathlib import Path
from typing import Self

import aiosqlite

from bot.storage.errors import StorageError, UnusableError, code_of, is_damage, is_storage_trouble
from bot.storage.files import MEND, SECONDS_FOR_A_LOCK, connect, prepare, share_mode_with_logs
from bot.storage.session import Session

SECONDS_FOR_A_PROBE = 5


class _Turnstile:
    """Tasks that share a connection share its transaction, so they take whole turns on it."""

    def __init__(self, path: Path, mode: str, begin: str) -> None:
        self._path = path
        self._mode = mode
        self._begin = begin
        self._lock = asyncio.Lock()
        self._connection: aiosqlite.Connection | None = None
        self._is_closed = False
        self.damage: str | None = None
        self._last_failure: StorageError | None = None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[aiosqlite.Connection]:
        failure_before = self._last_failure
        async with self._lock:
            if self._is_closed:
                raise StorageError("the database has been closed")
            if self._last_failure is not failure_before:
                # It failed while we queued. A try each would keep the last one waiting for minutes.
                raise StorageError(str(self._last_failure))
            try:
                self._connection = self._connection or await connect(self._path, self._mode)
                yield self._connection
            except sqlite3.Error as error:
                if not is_storage_trouble(error):
                    raise
                if is_damage(error):
                    self.damage = f"{error}. {MEND}"
                self._last_failure = StorageError(self.damage or str(error))
                raise self._last_failure from error

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self.turn() as connection:
            try:
                # Inside the try, because BEGIN still runs if its task is cancelled while waiting.
                await connection.execute_fetchall(self._begin)
                yield Session(connection)
                await connection.commit()
            except BaseException:
                await connection.rollback()
                raise

    async def disconnect(self, for_good: bool = False) -> None:
        async with self._lock:
            self._is_closed |= for_good
            connection, self._connection = self._connection, None
            if connection:
                await connection.close()


class Database:
    """One connection that writes and one that reads. Close it, or the process cannot exit."""

    def __init__(self, path: Path, inode: int) -> None:
        self._inode = inode
        self._path = path
        self._writer = _Turnstile(path, "rw", "BEGIN IMMEDIATE")
        self._reader = _Turnstile(path, "ro", "BEGIN")
        self._was_read_only = False

    @classmethod
    async def open(cls, folder: Path) -> Self:
        path = await prepare(folder)
        database = cls(path, (await asyncio.to_thread(path.stat)).st_ino)
        try:
            async with database._writer.turn():  # Its files must exist before a disk can fill up.
                return database
        except StorageError as error:
            raise UnusableError(f"Cannot open {path}: {error}.") from error

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Session]:
        """When the block ends without an error, its changes are on disk."""
        if self._was_read_only:
            # SQLite looks at a file's permissions only when the first connection opens it.
            self._was_read_only = False
            await self._reader.disconnect()
            await self._writer.disconnect()
            await asyncio.to_thread(share_mode_with_logs, self._path)
        try:
            async with self._writer.transaction() as db:
                yield db
        except StorageError as error:
            self._was_read_only |= code_of(error.__cause__) == sqlite3.SQLITE_READONLY
            raise

    def read(self) -> AbstractAsyncContextManager[Session]:
        """A consistent view of what has been committed."""
        return self._reader.transaction()

    @asynccontextmanager
    async def glance(self) -> AsyncIterator[Session]:
        """For a single query, which needs no transaction and so saves two trips to the thread."""
        async with self._reader.turn() as connection:
            yield Session(connection)

    @asynccontextmanager
    async def long_read(self) -> AsyncIterator[Session]:
        """On a connection of its own, so that it holds up nobody."""
        reader = _Turnstile(self._path, "ro", "BEGIN")
        try:
            async with reader.transaction() as db:
                yield db
        finally:
            await reader.disconnect()

    async def problem(self) -> str | None:
        """What stops a write, found by making one that changes nothing."""
        if damage := self._writer.damage or self._reader.damage:
            return damage
        try:
            if (await asyncio.to_thread(self._path.stat)).st_ino != self._inode:
                return "its file was replaced while the bot ran"
            async with asyncio.timeout(SECONDS_FOR_A_PROBE), self.write() as db:
                await db.run(f"PRAGMA user_version = {await db.value('PRAGMA user_version'):d}")
        except (StorageError, OSError) as error:
            return str(error) or "too busy to answer"
        return None

    async def scrub(self) -> bool:
        """Empties the write-ahead log, where deleted rows linger. False if a reader is in it."""
        with suppress(StorageError):
            async with self._writer.turn() as connection:
                await connection.execute_fetchall("PRAGMA busy_timeout = 100")
                try:
                    [row] = await connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                finally:
                    usual = SECONDS_FOR_A_LOCK * 1000
                    await connection.execute_fetchall(f"PRAGMA busy_timeout = {usual}")
                return not row["busy"]
        return False

    async def close(self) -> None:
        await self._reader.disconnect(for_good=True)
        await self._writer.disconnect(for_good=True)
