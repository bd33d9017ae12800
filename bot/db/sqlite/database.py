"""The database as a file in the data folder."""

import asyncio
import sqlite3
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from pathlib import Path
from typing import Self, TypeVar

from bot.db.database import Database, Owner
from bot.db.errors import DataError, DataFault, StorageError
from bot.db.lease import Lease
from bot.db.session import Session, Work
from bot.db.sqlite.connection import Connection
from bot.db.sqlite.errors import code_of
from bot.db.sqlite.files import SECONDS_FOR_A_LOCK, prepare, share_mode_with_logs
from bot.db.sqlite.group_commit import GroupCommitter
from bot.shards import Shards

T = TypeVar("T")

# Opening a connection costs more than a small server's long read, so a few are kept.
IDLE_LONG_READERS = 4


class SqliteDatabase(Database):
    """One connection writes and one reads. Notes are files, so they outlast a restore."""

    def __init__(self, path: Path, inode: int) -> None:
        super().__init__()
        self._inode = inode
        self._path = path
        self._writer = Connection(path, is_writer=True)
        self._reader = Connection(path, is_writer=False)
        self._idle_readers: list[Connection] = []
        self._committer = GroupCommitter(self._writer, self._announce)
        self._changing_note = asyncio.Lock()
        self._was_read_only = self._is_closed = False

    @classmethod
    async def open(cls, folder: Path) -> Self:
        path = await asyncio.to_thread(prepare, folder)
        database = cls(path, (await asyncio.to_thread(path.stat)).st_ino)
        try:
            # Connect now, so that SQLite's log files exist before the disk can fill up.
            await database._writer.perform(lambda _: None)
        except StorageError as error:
            raise DataError(DataFault.CANNOT_OPEN, path, str(error), is_temporary=True) from error
        return database

    async def write(self, work: Work[T], owner: Owner, *more: Owner) -> T:
        if self._was_read_only:
            # SQLite looks at a file's permissions only when the first connection opens it.
            self._was_read_only = False
            await self._close_idle_readers()
            await self._reader.disconnect()
            await self._writer.disconnect()
            await asyncio.to_thread(share_mode_with_logs, self._path)
        try:
            return await self._committer.write(work)
        except StorageError as error:
            if code_of(error.__cause__) == sqlite3.SQLITE_READONLY:
                self._was_read_only = True
            raise

    async def read(self, work: Work[T]) -> T:
        return await self._reader.read(work)

    async def long_read(self, work: Work[T]) -> T:
        idle = self._idle_readers
        reader = idle.pop() if idle else Connection(self._path, is_writer=False)
        try:
            result = await reader.read(work)
        except BaseException:
            await reader.disconnect()
            raise
        if self._is_closed or len(idle) >= IDLE_LONG_READERS:
            await reader.disconnect()
        else:
            idle.append(reader)
        return result

    async def note(self, name: str) -> str:
        try:
            return await asyncio.to_thread(self._path.with_name(name).read_text, "utf-8", "replace")
        except OSError:
            return ""

    async def change_note(self, name: str, change: Callable[[str], str]) -> str:
        async with self._changing_note:
            text = change(await self.note(name))
            await asyncio.to_thread(_replace_file, self._path.with_name(name), text)
        return text

    def leasing(self, shards: Shards) -> AbstractAsyncContextManager[Lease]:
        return nullcontext(Lease())

    async def problem(self) -> str | None:
        if damage := self._writer.damage or self._reader.damage:
            return damage
        try:
            if (await asyncio.to_thread(self._path.stat)).st_ino != self._inode:
                return "its file was replaced while the bot ran"
        except OSError as error:
            return str(error)
        return await self._problem_writing(_probe_write)

    async def scrub(self) -> bool:
        """Empties the write-ahead log, which it cannot do while a reader is using that."""
        with suppress(StorageError):
            return await self._writer.perform(_empty_the_log)
        return False

    async def close(self) -> None:
        self._is_closed = True
        await self._close_idle_readers()
        await self._reader.disconnect(for_good=True)
        await self._writer.disconnect(for_good=True)

    async def _close_idle_readers(self) -> None:
        while self._idle_readers:
            await self._idle_readers.pop().disconnect()


def _replace_file(path: Path, text: str) -> None:
    draft = path.with_suffix(".new")
    try:
        draft.touch(0o600)
        draft.write_text(text, "utf-8")
        draft.replace(path)
    except OSError as error:
        raise StorageError(str(error)) from error


def _probe_write(db: Session) -> None:
    db.run(f"PRAGMA user_version = {db.format():d}")


def _empty_the_log(connection: sqlite3.Connection) -> bool:
    connection.execute("PRAGMA busy_timeout = 100")
    try:
        [checkpoint] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    finally:
        connection.execute(f"PRAGMA busy_timeout = {SECONDS_FOR_A_LOCK * 1000}")
    return not checkpoint["busy"]
