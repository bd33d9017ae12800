"""Backing the database up, and putting a backup back."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.db.errors import DataError, DataFault
from bot.db.sqlite.checks import require_sound
from bot.db.sqlite.files import FILE_NAME, PARTIAL, inspect, inspect_file, logs_of, sole_use_of

_APPLICATION_ID, _ID_IN_HEADER = b"WLad", slice(68, 72)


def back_up(folder: Path, target: Path) -> None:
    """Copies a consistent snapshot to a single file, which appears only once it is verified."""
    with writing(target):
        _check_target(folder, target)
        with draft_beside(target) as draft:
            with inspect(folder) as db:
                db.run("VACUUM INTO :path", path=str(draft))
            with inspect_file(draft) as db:
                require_sound(db, folder / FILE_NAME)
            put_in_place(draft, target)


def restore(folder: Path, source: Path, now: int) -> Path | None:
    """Restores a backup. Returns where the replaced database is kept, if there was one."""
    target = folder / FILE_NAME
    if not source.is_file():
        raise DataError(DataFault.NO_SUCH_BACKUP, source)
    if source.resolve() == target.resolve():
        raise DataError(DataFault.SOURCE_IS_DATABASE, source)
    with sole_use_of(folder), writing(target), draft_beside(target) as draft:
        with inspect_file(source) as db:
            require_sound(db, source)
            db.run("VACUUM INTO :path", path=str(draft))
        return _swap(draft, target, now)


def _check_target(folder: Path, target: Path) -> None:
    if target.is_dir():
        raise DataError(DataFault.TARGET_IS_FOLDER, target)
    live = (folder / FILE_NAME).resolve()
    if target.resolve() in (live, *logs_of(live), live.with_suffix(".lock")):
        raise DataError(DataFault.TARGET_IS_DATABASE, target)
    if target.exists() and not (target.is_file() and _is_empty_or_ours(target)):
        raise DataError(DataFault.TARGET_IS_NO_BACKUP, target)


def _is_empty_or_ours(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(_ID_IN_HEADER.stop)
    return not header or header[_ID_IN_HEADER] == _APPLICATION_ID


def _swap(draft: Path, target: Path, now: int) -> Path | None:
    """Replaces the database, first copying it byte for byte, as it may be too damaged to open."""
    kept = None
    if target.exists():
        stem = f"replaced-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}"
        taken = len([*target.parent.glob(f"{stem}*.db")])
        kept = target.with_name(f"{stem}-{taken + 1}.db" if taken else f"{stem}.db")
        for suffix in ("", "-wal"):
            if (original := Path(f"{target}{suffix}")).exists():
                (copy := Path(f"{kept}{suffix}")).touch(0o600)
                _flush(shutil.copyfile(original, copy))
    # Under sudo, the bot's user must still own the file.
    with suppress(AttributeError, PermissionError):
        owner = (target if kept else target.parent).stat()
        os.chown(draft, owner.st_uid, owner.st_gid)
    put_in_place(draft, target)
    return kept


def put_in_place(draft: Path, target: Path) -> None:
    draft.chmod(0o600)
    _flush(draft)
    for log in logs_of(target):  # SQLite would apply an old log to the new file.
        log.unlink(missing_ok=True)
    draft.replace(target)
    with suppress(OSError):  # Windows cannot flush a folder.
        _flush(target.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if os.name == "posix" else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def draft_beside(target: Path) -> Iterator[Path]:
    with TemporaryDirectory(prefix=PARTIAL, dir=target.parent, ignore_cleanup_errors=True) as name:
        yield Path(name) / FILE_NAME


@contextmanager
def writing(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DataError(DataFault.CANNOT_WRITE, target, str(error.strerror)) from error
