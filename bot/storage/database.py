"""The connections, and transactions on them."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.core.errors import InputError
from bot.storage.migrate import bundled_migrations, migrate, refuse_newer

FILE_NAME = "wordladder.db"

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

    def __init__(self, connection: aiosqlite.Connection, begin: str) -> None:
        self._connection = connection
        self._begin = begin
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Session]:
        async with self._lock:
            try:
                # Inside the try, because BEGIN still runs if its task is cancelled while waiting.
                await self._connection.execute_fetchall(self._begin)
                yield Session(self._connection)
                await self._connection.commit()
            except BaseException:
                await self._connection.rollback()
                raise

    async def outside_transactions(self, sql: str) -> None:
        async with self._lock:
            await self._connection.execute_fetchall(sql)

    async def close(self) -> None:
        async with self._lock:
            await self._connection.close()


class Database:
    """One connection that writes and one that reads. Close it, or the process cannot exit."""

    def __init__(
        self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection
    ) -> None:
        self._path = path
        self._writer = _Turnstile(writer, "BEGIN IMMEDIATE")
        self._reader = _Turnstile(reader, "BEGIN")

    @classmethod
    async def open(cls, folder: Path) -> Self:
        """Creates or upgrades the database as needed."""
        if sqlite3.sqlite_version_info < (3, 35):  # For RETURNING.
            raise InputError(
                f"SQLite 3.35 or newer is needed; Python has {sqlite3.sqlite_version}."
            )
        path = folder / FILE_NAME
        async with _opening(path), AsyncExitStack() as on_failure:
            await asyncio.to_thread(folder.mkdir, parents=True, exist_ok=True)
            migrations = await asyncio.to_thread(bundled_migrations)
            if await asyncio.to_thread(path.exists):
                async with _connect(path, "ro") as probe:
                    await refuse_newer(probe, path, migrations)
            writer = await on_failure.enter_async_context(_connect(path, "rwc"))
            for pragma in _PRAGMAS:
                await writer.execute_fetchall(f"PRAGMA {pragma}")
            await migrate(writer, path, migrations)
            reader = await on_failure.enter_async_context(_connect(path, "ro"))
            writer.row_factory = reader.row_factory = Row
            on_failure.pop_all()
        return cls(path, writer, reader)

    def write(self) -> AbstractAsyncContextManager[Session]:
        """When the block ends without an error, its changes are on disk."""
        return self._writer.transaction()

    def read(self) -> AbstractAsyncContextManager[Session]:
        """A consistent view of what has been committed."""
        return self._reader.transaction()

    @asynccontextmanager
    async def long_read(self) -> AsyncIterator[Session]:
        """On a connection of its own, so that it holds up nobody."""
        async with _connect(self._path, "ro") as connection:
            connection.row_factory = Row
            yield Session(connection)

    async def scrub(self) -> None:
        """Empties the write-ahead log, where deleted rows would otherwise linger."""
        await self._writer.outside_transactions("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()


@asynccontextmanager
async def inspect(folder: Path) -> AsyncIterator[Session]:
    """Reads a database that the bot may be using, and never creates or upgrades one."""
    path = folder / FILE_NAME
    if not await asyncio.to_thread(path.exists):
        raise InputError(f"There is no database at {path}. Is WORDLADDER_DATA_DIR set?")
    async with _opening(path), _connect(path, "ro") as connection:
        await refuse_newer(connection, path, await asyncio.to_thread(bundled_migrations))
        connection.row_factory = Row
        yield Session(connection)


def _connect(path: Path, mode: str) -> aiosqlite.Connection:
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return aiosqlite.connect(uri, uri=True, isolation_level=None)


@asynccontextmanager
async def _opening(path: Path) -> AsyncIterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise InputError(
            f"Cannot open the database {path}: {cause}. WORDLADDER_DATA_DIR sets its folder."
        ) from error
