"""One process to a data folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import InputError
from bot.storage.errors import UnusableError, may_pass


@contextmanager
def sole_use_of(folder: Path) -> Iterator[None]:
    """The system frees the lock when the process ends, however it ends."""
    lock = FileLock(folder / "wordladder.lock", timeout=0)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire()
    except Timeout:
        raise InputError(
            f"Another Word Ladder process is using {folder}. Stop it first, "
            "or set WORDLADDER_DATA_DIR to a folder of this one's own."
        ) from None
    except OSError as error:
        raise (UnusableError if may_pass(error) else InputError)(
            f"Cannot use the data folder {folder}: {error.strerror}. WORDLADDER_DATA_DIR sets it."
        ) from error
    try:
        yield
    finally:
        lock.release()
