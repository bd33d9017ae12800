"""The database's file: connecting to it, creating it, and saying what is wrong with it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.errors import InputError
from bot.storage.errors import UnusableError, is_damage, may_pass
from bot.storage.migrate import bundled_migrations, migrate, refuse_newer
from bot.storage.session import Row, Session

FILE_NAME = "wordladder.db"
BACKUPS = "backups"
LOGS = ("-wal", "-shm", "-journal")
MEND = f"With the bot stopped, run `wordladder restore` on the newest file in {BACKUPS}/ beside it."
SECONDS_FOR_A_LOCK = 2

_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


def prepare(folder: Path) -> Path:
    """Creates or upgrades the database as needed, and leaves a damaged or newer one alone."""
    if sqlite3.sqlite_version_info < (3, 35):  # For RETURNING.
        raise InputError(f"SQLite 3.35 or newer is needed; Python has {sqlite3.sqlite_version}.")
    path, doing = folder / FILE_NAME, "open the database"
    with _explaining(path, doing):
        if path.exists():
            with inspect_file(path, doing) as db:
                if (verdict := db.value("PRAGMA quick_check(1)")) != "ok":
                    raise InputError(f"{path} is damaged: {verdict.splitlines()[-1]}. {MEND}")
            _upgrade(path)
        else:  # Under another name until it is whole, so that an empty file always means damage.
            draft = _clear_for_a_new_one(folder)
            _upgrade(draft)
            draft.replace(path)
    return path


def _upgrade(path: Path) -> None:
    with closing(connect(path, "rwc")) as connection:
        migrate(connection, path, bundled_migrations())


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


@contextmanager
def inspect(folder: Path, doing: str = "read the database") -> Iterator[Session]:
    """Reads a database that the bot may be using, and never creates or upgrades one."""
    path = folder / FILE_NAME
    with _explaining(path, doing):
        if not path.exists():
            raise InputError(f"There is no database at {path}. Is WORDLADDER_DATA_DIR set?")
    with inspect_file(path, doing) as db:
        yield db


@contextmanager
def inspect_file(path: Path, doing: str, advice: str = MEND) -> Iterator[Session]:
    foreign = InputError(f"{path} is empty, or not a Word Ladder database. {advice}")
    with _explaining(path, doing, advice):
        if not path.stat().st_size:  # SQLite would discard its log.
            raise foreign
        with closing(connect(path, "ro")) as reader:
            refuse_newer(reader, path, bundled_migrations())
            if not Session(reader).value("PRAGMA user_version"):
                raise foreign
            yield Session(reader)


def connect(path: Path, mode: str) -> sqlite3.Connection:
    """`mode` is SQLite's: "ro", "rw", or "rwc" to create the file."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    connection = sqlite3.connect(uri, uri=True, isolation_level=None, timeout=SECONDS_FOR_A_LOCK)
    connection.row_factory = Row
    try:
        for pragma in () if mode == "ro" else _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}").fetchall()
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def _explaining(path: Path, doing: str, advice: str = MEND) -> Iterator[None]:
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
