"""PostgreSQL as the target of a copy."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from bot.db.errors import DataError, DataFault
from bot.db.postgres.connecting import Connection, connected
from bot.db.postgres.leases import processes
from bot.db.postgres.migrate import migrate
from bot.db.postgres.session import PostgresSession
from bot.db.receiver import UPTIME_TABLES, Receiver, require_empty
from bot.db.schema import Table
from bot.db.url import PostgresUrl


@contextmanager
def receiving(url: PostgresUrl) -> Iterator[Receiver]:
    """The tables and all their rows are one transaction, so a failure leaves nothing behind."""
    with connected(url) as connection:
        connection.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
        db = PostgresSession(connection)
        if not db.format() and db.row("SELECT 1 FROM pg_tables WHERE schemaname = current_schema"):
            raise DataError(DataFault.TARGET_IS_NOT_EMPTY, url)
        migrate(connection, url)
        require_empty(db, url)
        if processes(db):
            raise DataError(DataFault.TARGET_IS_IN_USE, url)
        for table in UPTIME_TABLES:
            db.run(f"DELETE FROM {table}")
        yield _PostgresReceiver(connection, url)
        connection.commit()


class _PostgresReceiver(Receiver):
    def __init__(self, connection: Connection, url: PostgresUrl) -> None:
        super().__init__(PostgresSession(connection), url)
        self._connection = connection

    def load(self, table: Table, rows: Iterable[tuple[object, ...]]) -> None:
        self.db.run(f"ALTER TABLE {table.name} DISABLE TRIGGER USER")
        statement = f"COPY {table.name} ({', '.join(table.columns)}) FROM STDIN"
        with self._connection.cursor().copy(statement) as copy:
            for row in rows:
                copy.write_row(row)
        self.db.run(f"ALTER TABLE {table.name} ENABLE TRIGGER USER")
        self.db.run(f"ANALYZE {table.name}")

    def skip_ids(self, table: Table, last: int) -> None:
        if last:
            sql = "SELECT setval(pg_get_serial_sequence(:table, :key), :last)"
            self.db.run(sql, table=table.name, key=table.generated_key, last=last)
