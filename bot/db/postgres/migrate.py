"""Bringing a PostgreSQL database up to this release's format."""

import logging

from bot.db.errors import DataError, DataFault
from bot.db.postgres.connecting import Connection, connected, require_known_format
from bot.db.postgres.session import PostgresSession
from bot.db.schema import scripts_in
from bot.db.url import PostgresUrl

log = logging.getLogger(__name__)

# A lock with two keys cannot be mistaken for an owner's, which has one.
_ONE_AT_A_TIME = "SELECT pg_advisory_xact_lock(0, 1)"


def postgres_migrations() -> dict[int, str]:
    return scripts_in("migrations/postgres")


def prepare(url: PostgresUrl) -> None:
    with connected(url) as connection:
        connection.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
        made = migrate(connection, url)
        connection.execute("COMMIT")
    if made:
        log.info("Brought %s to format %d", url, made)


def migrate(connection: Connection, url: PostgresUrl) -> int | None:
    """Runs the missing scripts in the caller's transaction, and returns the last one's format."""
    db = PostgresSession(connection)
    require_utf8(db, url)
    db.run(_ONE_AT_A_TIME)
    require_known_format(version := db.format(), url)
    missing = {made: script for made, script in postgres_migrations().items() if made > version}
    if version and missing:
        # Every write reads this table first, so an older release's are now over or refused.
        db.run("LOCK TABLE wordladder_format")
    for made, script in missing.items():
        connection.execute(script.encode())
        db.run("UPDATE wordladder_format SET version = :made", made=made)
    return max(missing, default=None)


def require_utf8(db: PostgresSession, url: PostgresUrl) -> None:
    if (encoding := db.value("SHOW server_encoding")) != "UTF8":
        raise DataError(DataFault.NOT_UTF8, url, encoding)
