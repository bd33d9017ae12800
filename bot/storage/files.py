"""The database's file: connecting to it, creating it, and saying what is wrong with it."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import aiosqlite

from bot.core.errors import InputError
from bot.storage.errors import UnusableError, is_damage, may_pass
from bot.storage.migrate import bundled_migrations, migrate, refuse_newer
from bot.storage.session import Row, Session

FILE_NAME = "wordladder.db"
BACKUPS = "backups"
LOGS = ("-wal", "-shm", "-journal")
MEND = f"With the bot stopped, run `wordladder restore` on the newest file in {BACKUPS}/ beside it."
SECONDS_FOR_A_LOCK = 2

_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


async def prepare(folder: Path) -> Path:
    """Creates or upgrades the database as needed, and leaves a damaged or newer one alone."""
    if sqlite3.sqlite_version_info < (3, 35):  # For RETURNING.
        raise InputError(f"SQLite 3.35 or newer is needed; Python has {sqlite3.sqlite_version}.")
    path, doing = folder / FILE_NAME, "open the database"
    async with _explaining(path, doing):
        if await asyncio.to_thread(path.exists):
            async with inspect_file(path, doing) as db:
                if (verdict := await db.value("PRAGMA quick_check(1)")) != "ok":
                    raise InputError(f"{path} is damaged: {verdict.splitlines()[-1]}. {MEND}")
            await _upgrade(path)
        else:  # Under another name until it is whole, so that an empty file always means damage.
            draft = await asyncio.to_thread(_clear_for_a_new_one, folder)
            await _upgrade(draft)
            await asyncio.to_thread(draft.replace, path)
    return path


async def _upgrade(path: Path) -> None:
    async with _closing(await connect(path, "rwc")) as connection:
        await migrate(connection, path, await asyncio.to_thread(bundled_migrations))


def _clear_for_a_new_one(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    require_no_backups(folder)
    draft = folder / "new.db"
    for leftover in [draft, *logs_of(draft), *logs_of(folder / FILE_NAME)]:
        leftover.unlink(missing_ok=True)
    return draft


def require_no_backups(folder: Path) -> None:
    """Where there is no database. A fresh one would soon rotate them away."""
    if any(folder.glob(f"{BACKUPS}/daily-*.db")):
        raise InputError(
            f"{folder / FILE_NAME} is missing. {MEND} To start afresh, move {BACKUPS}/ away."
        )


def logs_of(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in LOGS]


def share_mode_with_logs(path: Path) -> None:
    """SQLite makes its logs as read-only as the database, and leaves them so afterwards."""
    for log in logs_of(path):
        with suppress(OSError):
            log.chmod(path.stat().st_mode)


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
    foreign = InputError(f"{path} is empty, or not a Word Ladder database. {advice}")
    async with _explaining(path, doing, advice):
        if not (await asyncio.to_thread(path.stat)).st_size:  # SQLite would discard its log.
            raise foreign
        async with _closing(await connect(path, "ro")) as reader:
            await refuse_newer(reader, path, await asyncio.to_thread(bundled_migrations))
            if not await Session(reader).value("PRAGMA user_version"):
                raise foreign
            yield Session(reader)


def _uri(path: Path, mode: str) -> str:
    return f"{path.absolute().as_uri()}?mode={mode}"


async def connect(path: Path, mode: str) -> aiosqlite.Connection:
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
        raise (UnusableError if may_pass(error) else InputError)(
            f"Cannot {doing}: {cause}. Check {path}, and its folder's space and permissions. "
            "WORDLADDER_DATA_DIR sets the folder."
        ) from error
