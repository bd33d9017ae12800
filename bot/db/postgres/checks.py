"""Whether the bot could use a PostgreSQL database. These checks change nothing."""

from bot.db.postgres.connecting import connected
from bot.db.postgres.migrate import require_utf8
from bot.db.postgres.session import PostgresSession
from bot.db.url import PostgresUrl


def has_tables(url: PostgresUrl) -> bool:
    with connected(url) as connection:
        return PostgresSession(connection).format() > 0


def require_usable(url: PostgresUrl) -> None:
    with connected(url) as connection:
        db = PostgresSession(connection)
        require_utf8(db, url)
        with connection.transaction(force_rollback=True):
            if db.format():
                db.run("UPDATE wordladder_format SET version = version")
            else:
                db.run("CREATE TABLE wordladder_trial ()")
