"""Opening whichever database the host has chosen."""

from contextlib import AbstractContextManager
from importlib.util import find_spec

from bot.db.database import Database
from bot.db.errors import DataError, DataFault
from bot.db.schema import current_format
from bot.db.session import Session
from bot.db.sqlite import files
from bot.db.sqlite.database import SqliteDatabase
from bot.db.url import Location, PostgresUrl


async def open_database(location: Location) -> Database:
    """Creates or upgrades the database as needed."""
    if not isinstance(location, PostgresUrl):
        return await SqliteDatabase.open(location)
    require_driver(location)
    from bot.db.postgres.database import PostgresDatabase

    return await PostgresDatabase.open(location)


def inspect(location: Location) -> AbstractContextManager[Session]:
    """Reads a snapshot of a database that the bot may be using. It creates and upgrades none."""
    if not isinstance(location, PostgresUrl):
        return files.inspect(location)
    require_driver(location)
    from bot.db.postgres import connecting

    return connecting.inspect(location)


def require_driver(url: PostgresUrl) -> None:
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        raise DataError(DataFault.NO_DRIVER, url)


def require_current_format(db: Session, location: Location) -> None:
    if db.format() < current_format():
        raise DataError(DataFault.OLDER_FORMAT, location)


def is_in_use(location: Location) -> bool:
    """Whether a bot is running on the database."""
    if not isinstance(location, PostgresUrl):
        return files.is_in_use(location)
    from bot.db.postgres.leases import processes

    with inspect(location) as db:
        return bool(processes(db))
