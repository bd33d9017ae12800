"""Telling the host what is wrong with the data, and how to mend it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from bot.config import postgres_url_rule
from bot.db.errors import DataError, DataFault
from bot.db.schema import current_format
from bot.db.sqlite.files import FILE_NAME
from bot.db.url import PostgresUrl
from bot.errors import InputError
from bot.locales import _


@contextmanager
def explaining_data_errors(cannot: str | None = None, advice: str | None = None) -> Iterator[None]:
    """Turns a DataError into a sentence. The arguments are as for `explain_data_error`."""
    try:
        yield
    except DataError as error:
        raise InputError(explain_data_error(error, cannot, advice)) from error


def restore_advice() -> str:
    return _(
        "Stop the bot, then run `wordladder restore` on the newest file in backups/, next to "
        "the database."
    )


def explain_data_error(
    error: DataError, cannot: str | None = None, advice: str | None = None
) -> str:
    """Words the error. `cannot` names the task that failed, and `advice` is for a damaged file."""
    path, detail = error.place, error.detail
    if isinstance(path, PostgresUrl):
        advice = advice or _("Stop every process, then restore a backup with pg_restore.")
    advice = advice or restore_advice()
    match error.fault:
        case DataFault.OLD_SQLITE:
            return _("SQLite 3.35 or newer is needed; Python has {version}.", version=detail)
        case DataFault.FOLDER_IN_USE:
            return _(
                "Another Word Ladder process is using {path}. "
                "Stop it first, or set WORDLADDER_DATA_DIR to a different folder.",
                path=path,
            )
        case DataFault.FOLDER_UNUSABLE:
            return _(
                "Cannot use the data folder {path}: {cause}. WORDLADDER_DATA_DIR sets it.",
                path=path,
                cause=detail,
            )
        case DataFault.CANNOT_OPEN:
            check = _(
                "Check {path}, and its folder's space and permissions. "
                "WORDLADDER_DATA_DIR sets the folder.",
                path=path,
            )
            return f"{cannot or _('Cannot open the database')}: {detail}. {check}"
        case DataFault.CANNOT_WRITE:
            return _("Cannot write {path}: {cause}.", path=path, cause=detail)
        case DataFault.READ_ONLY:
            return _(
                "{path} is read-only. Give this user permission to write to {name}*.",
                path=path,
                name=FILE_NAME,
            )
        case DataFault.NO_DATABASE:
            return _("There is no database at {path}. Is WORDLADDER_DATA_DIR set?", path=path)
        case DataFault.MISSING_BESIDE_BACKUPS:
            afresh = _("To start with an empty database instead, move backups/ somewhere else.")
            return " ".join([_("{path} is missing.", path=path), advice, afresh])
        case DataFault.NEWER_FORMAT:
            return _(
                "{path} is from a newer release of Word Ladder: its format is {theirs}, and this "
                "release knows {ours}. It has not been changed. Upgrade, or restore a copy.",
                path=path,
                theirs=detail,
                ours=current_format(),
            )
        case DataFault.TARGET_IS_FOLDER:
            return _(
                "{path} is a folder. Name the file, such as {example}.",
                path=path,
                example=Path(str(path), "backup.db"),
            )
        case DataFault.TARGET_IS_DATABASE:
            return _("{path} is the database itself. Name another file.", path=path)
        case DataFault.TARGET_IS_NO_BACKUP:
            return _("{path} exists, and is not a backup. Name another file.", path=path)
        case DataFault.NO_SUCH_BACKUP:
            return _("There is no file {path}.", path=path)
        case DataFault.SOURCE_IS_DATABASE:
            return _("{path} is the database itself. Name a backup.", path=path)
        case DataFault.NO_DRIVER:
            return _(
                "PostgreSQL needs the extra `postgres`. In the project's folder: "
                "pip install -c constraints.txt '.[postgres]'"
            )
        case DataFault.BAD_URL:
            return f"{_('Cannot read the address of the database.')} {postgres_url_rule()}"
        case DataFault.CANNOT_CONNECT:
            return _(
                "Cannot connect to {place}: {cause}. Check the address, the password, and that the "
                "server is running.",
                place=path,
                cause=detail,
            )
        case DataFault.POOLED:
            return _(
                "{place} is a pooler in transaction or statement mode, such as PgBouncer, where "
                "moves would fail to save. Use PostgreSQL's own address, or put the pooler in "
                "session mode.",
                place=path,
            )
        case DataFault.SERVER_FAILED:
            return _("PostgreSQL failed at {place}: {cause}.", place=path, cause=detail)
        case DataFault.NO_TABLES:
            return _(
                "{place} has no Word Ladder data. The first start makes its tables. To use the "
                "data in SQLite, unset WORDLADDER_DATABASE_URL.",
                place=path,
            )
        case DataFault.NOT_UTF8:
            return _(
                "{place} has the encoding {encoding}. Make the database with: "
                "createdb --encoding=UTF8 --template=template0",
                place=path,
                encoding=detail,
            )
        case DataFault.OLDER_FORMAT:
            return _(
                "The database is from an older release. "
                "To upgrade it, start the bot once with this release."
            )
        case DataFault.TARGET_IS_NOT_EMPTY:
            return _("{place} is not empty. Name a new database.", place=path)
        case DataFault.TARGET_IS_IN_USE:
            return _("A bot is running on {place}. Stop it first.", place=path)
        case DataFault.COPY_DIFFERS:
            return _(
                "The copy of the table {table} in {place} does not match the original.",
                table=detail,
                place=path,
            )
        case DataFault.NOT_OURS:
            damage = _("{path} is empty, or not a Word Ladder database.", path=path)
        case DataFault.DAMAGED:
            damage = _("{path} is damaged: {cause}.", path=path, cause=detail)
        case DataFault.LACKS_COLUMN:
            damage = _("{path} lacks the column {column}.", path=path, column=detail)
        case DataFault.LOST_ROWS:
            damage = _("{path} has lost rows of its table {table}.", path=path, table=detail)
        case DataFault.WRONG_TOTALS:
            damage = _("{path} has totals that differ from its results.", path=path)
        case DataFault.ALTERED_WORDS:
            damage = _("{path} has a puzzle whose words have been altered.", path=path)
    return f"{damage} {advice}"
