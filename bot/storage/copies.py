"""Backing the database up, and putting a backup back."""

import os
import shutil
from asyncio import to_thread
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.core.errors import InputError
from bot.storage.checks import require_sound
from bot.storage.database import FILE_NAME, inspect, inspect_file
from bot.storage.lock import sole_use_of

PARTIAL = ".partial-"
_SQLITE_HEADER = b"SQLite format 3\0"
_LOGS = ("-wal", "-shm", "-journal")


async def back_up(folder: Path, target: Path) -> None:
    """One consistent moment, as a single file. `target` appears only once it is whole."""
    async with _writing(target):
        await to_thread(_check_target, folder, target)
        async with _draft_beside(target) as draft:
            async with inspect(folder, doing=f"back up to {target}") as db:
                await db.run("VACUUM INTO :path", path=str(draft))
            await to_thread(_put_in_place, draft, target)


async def restore(folder: Path, source: Path, now: int) -> Path | None:
    """Returns where the database that it replaced is kept, if there was one."""
    target = folder / FILE_NAME
    await to_thread(_check_source, source, target)
    with sole_use_of(folder):
        async with _writing(target), _draft_beside(target) as draft:
            advice = "Nothing was changed. Try another backup."
            async with inspect_file(source, f"restore {source}", advice) as db:
                await require_sound(db, source, advice)
                await db.run("VACUUM INTO :path", path=str(draft))
            return await to_thread(_swap, draft, target, now)


def _check_target(folder: Path, target: Path) -> None:
    if target.is_dir():
        raise InputError(f"{target} is a folder. Name the file, such as {target / 'backup.db'}.")
    live = (folder / FILE_NAME).resolve()
    if target.resolve() in (live, *(Path(f"{live}{suffix}") for suffix in _LOGS)):
        raise InputError(f"{target} is the database itself. Name another file.")
    if target.exists() and target.stat().st_size:
        with target.open("rb") as existing:
            if existing.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
                raise InputError(f"{target} exists, and is not a backup. Name another file.")


def _check_source(source: Path, target: Path) -> None:
    if not source.is_file():
        raise InputError(f"There is no file {source}.")
    if source.resolve() == target.resolve():
        raise InputError(f"{source} is the database itself. Name a backup.")


def _swap(draft: Path, target: Path, now: int) -> Path | None:
    """Copies the old one aside first, byte for byte, since it may be too damaged to open."""
    kept = None
    if target.exists():
        stem = f"replaced-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}"
        taken = len([*target.parent.glob(f"{stem}*.db")])
        kept = target.with_name(f"{stem}-{taken + 1}.db" if taken else f"{stem}.db")
        for suffix in ("", "-wal"):
            with suppress(FileNotFoundError):
                _flush(Path(shutil.copy(f"{target}{suffix}", f"{kept}{suffix}")))
    for suffix in _LOGS:  # SQLite would apply the old log to the new file.
        Path(f"{target}{suffix}").unlink(missing_ok=True)
    _put_in_place(draft, target)
    return kept


def _put_in_place(draft: Path, target: Path) -> None:
    draft.chmod(0o600)
    _flush(draft)
    draft.replace(target)
    with suppress(OSError):  # Windows cannot flush a folder.
        _flush(target.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if os.name == "posix" else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@asynccontextmanager
async def _draft_beside(target: Path) -> AsyncIterator[Path]:
    folder = await to_thread(
        TemporaryDirectory, prefix=PARTIAL, dir=target.parent, ignore_cleanup_errors=True
    )
    try:
        yield Path(folder.name) / FILE_NAME
    finally:
        await to_thread(folder.cleanup)


@asynccontextmanager
async def _writing(target: Path) -> AsyncIterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}.") from error
