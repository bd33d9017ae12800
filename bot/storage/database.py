"""The connections, and transactions on them."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.core.errors import InputError
from bot.storage.errors import StorageError, code_of, is_damage, is_storage_trouble
from bot.storage.migrate import bundled_migrations, migrate, refuse_newer

FILE_NAME = "wordladder.db"
BACKUPS = "backups"
MEND = f"With the bot stopped, run `wordladder restore` on the newest file in {BACKUPS}/ beside it."
SECONDS_FOR_A_LOCK = 2
SECONDS_FOR_A_PROBE = 5

_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")

Row = sqlite3.Row


class Session:
    """One transaction. SQL takes `:name` parameters."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, /, **parameters: Any) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def row(self, sql: str, /, **parameters: Any) -> Row | None:
        return next(iter(await self.rows(sql, **parameters)), None)

    async def column(self, sql: str, /, **parameters: Any) -> list[Any]:
        return [row[0] for row in await self.rows(sql, **parameters)]

    async def value(self, sql: str, /, **parameters: Any) -> Any:
        return next(iter(await self.column(sql, **parameters)), None)

    async def run(self, sql: str, /, **parameters: Any) -> None:
        await self._connection.execute_fetchall(sql, parameters)

    async def run_each(self, sql: str, parameter_sets: list[dict[str, Any]]) -> None:
        await self._connection.executemany(sql, parameter_sets)


class _Turnstile:
    """Tasks that share a connection share its transaction, so they take whole turns on it."""

    def __init__(self, path: Path, mode: str, begin: str) -> None:
        self._path = path
        self._mode = mode
        self._begin = begin
        self._lock = asyncio.Lock()
        self._connection: aiosqlite.Connection | None = None
        self._is_closed = False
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
                self._connection = self._connection or await _connected(self._path, self._mode)
                yield self._connection
            except sqlite3.Error as error:
                if not is_storage_trouble(error):
                    raise
                self._last_failure = StorageError(str(error))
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

    def __init__(self, path: Path) -> None:
        self._path = path
        self._writer = _Turnstile(path, "rw", "BEGIN IMMEDIATE")
        self._reader = _Turnstile(path, "ro", "BEGIN")
        self._was_read_only = False

    @classmethod
    async def open(cls, folder: Path) -> Self:
        """Creates or upgrades the database as needed, and leaves a damaged or newer one alone."""
        if sqlite3.sqlite_version_info < (3, 35):  # For RETURNING.
            raise InputError(
                f"SQLite 3.35 or newer is needed; Python has {sqlite3.sqlite_version}."
            )
        path = folder / FILE_NAME
        async with _explaining(path, "open the database"):
            await asyncio.to_thread(folder.mkdir, parents=True, exist_ok=True)
            if await asyncio.to_thread(path.exists):
                async with inspect_file(path, "open the database") as db:
                    if (verdict := await db.value("PRAGMA quick_check(1)")) != "ok":
                        raise InputError(f"{path} is damaged: {verdict.splitlines()[-1]}. {MEND}")
            async with _closing(await _connected(path, "rwc")) as connection:
                await migrate(connection, path, await asyncio.to_thread(bundled_migrations))
        database = cls(path)
        async with database._writer.turn():  # Its files must exist before a disk can fill up.
            return database

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Session]:
        """When the block ends without an error, its changes are on disk."""
        if self._was_read_only:
            # SQLite looks at a file's permissions only when the first connection opens it.
            self._was_read_only = False
            await self._reader.disconnect()
            await self._writer.disconnect()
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
        try:
            async with asyncio.timeout(SECONDS_FOR_A_PROBE), self.write() as db:
                await db.run(f"PRAGMA user_version = {await db.value('PRAGMA user_version'):d}")
        except (StorageError, TimeoutError) as error:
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


@asynccontextmanager
async def inspect(folder: Path, doing: str = "read the database") -> AsyncIterator[Session]:
    """Reads a database that the bot may be using, and never creates or upgrades one."""
    path = folder / FILE_NAME
    async with _explaining(path, doing):
        if not await asyncio.to_thread(path.exists):
            raise InputError(f"There is no database at {path}. Is WORDLADDER_DATA_DIR set?")
    async with inspect_file(path, doing) as db:
        yield db


@asynccontextmanager
async def inspect_file(path: Path, doing: str, advice: str = MEND) -> AsyncIterator[Session]:
    async with _explaining(path, doing, advice), _closing(await _connected(path, "ro")) as reader:
        await refuse_newer(reader, path, await asyncio.to_thread(bundled_migrations))
        yield Session(reader)


def _uri(path: Path, mode: str) -> str:
    return f"{path.absolute().as_uri()}?mode={mode}"


async def _connected(path: Path, mode: str) -> aiosqlite.Connection:
    async with AsyncExitStack() as on_failure:
        connection = await on_failure.enter_async_context(
            aiosqlite.connect(
                _uri(path, mode), uri=True, isolation_level=None, timeout=SECONDS_FOR_A_LOCK
            )
        )
        connection.row_factory = Row
        for pragma in () if mode == "ro" else _PRAGMAS:
            await connection.execute_fetchall(f"PRAGMA {pragma}")
        on_failure.pop_all()
    return connection


@asynccontextmanager
async def _closing(connection: aiosqlite.Connection) -> AsyncIterator[aiosqlite.Connection]:
    try:
        yield connection
    finally:
        await connection.close()


@asynccontextmanager
async def _explaining(path: Path, doing: str, advice: str = MEND) -> AsyncIterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise InputError(f"{path} is damaged: {error}. {advice}") from error
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(
            f"Cannot {doing}: {cause}. Check {path}, and its folder's space and permissions. "
            "WORDLADDER_DATA_DIR sets the folder."
        ) from error
