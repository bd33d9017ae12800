"""Copying everything from one database into an empty one, of either kind.

It reads a snapshot. SQLite in an older format is first upgraded in a temporary copy. Each table
is read back from the target, and its count and checksum are compared with the source's.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from bot.db.checks import require_columns, require_consistent
from bot.db.errors import DataError, DataFault
from bot.db.opening import inspect, require_current_format, require_driver
from bot.db.receiver import Receiver
from bot.db.schema import Table, current_format, tables_of
from bot.db.session import Row, Session
from bot.db.sqlite import transfer as sqlite_transfer
from bot.db.url import Location, PostgresUrl

# Wraps a table's rows, given its name and how many there are, and whether they are being verified.
Progress = Callable[[Iterable[Row], str, int, bool], Iterable[Row]]


class _Checksum:
    """A checksum of rows that ignores their order, and treats booleans as numbers."""

    def __init__(self) -> None:
        self.value = (0, 0)

    def counting(self, rows: Iterable[Row]) -> Iterator[tuple[object, ...]]:
        count = total = 0
        for row in map(tuple, rows):
            count, total = count + 1, total + hash(row)
            yield row
        self.value = count, total

    @classmethod
    def of(cls, rows: Iterable[Row]) -> tuple[int, int]:
        checksum = cls()
        for _row in checksum.counting(rows):
            pass
        return checksum.value


def copy_database(source: Location, target: PostgresUrl | Path, progress: Progress) -> int:
    """Copies every row or none, and returns their number. A path as `target` names a file."""
    with _snapshot_of(source) as db, _receiving(target) as receiver:
        tables = tables_of(current_format())
        return sum(_copy_table(db, receiver, table, progress) for table in tables)


def _copy_table(db: Session, receiver: Receiver, table: Table, progress: Progress) -> int:
    select = f"SELECT {', '.join(table.columns)} FROM {table.name}"
    count = int(db.value(f"SELECT COUNT(*) FROM {table.name}"))
    sent = _Checksum()
    receiver.load(table, sent.counting(progress(db.stream(select), table.name, count, False)))
    if table.generated_key:  # Old buttons carry the IDs of deleted rows, so none may come back.
        receiver.skip_ids(table, db.last_id(table.name, table.generated_key))
    stored = _Checksum.of(progress(receiver.db.stream(select), table.name, count, True))
    if stored != sent.value or stored[0] != count:
        raise DataError(DataFault.COPY_DIFFERS, receiver.place, table.name)
    return count


@contextmanager
def _snapshot_of(source: Location) -> Iterator[Session]:
    reading = sqlite_transfer.upgraded(source) if isinstance(source, Path) else inspect(source)
    with reading as db:
        require_current_format(db, source)
        require_columns(db, source)
        require_consistent(db, source)
        yield db


def _receiving(target: PostgresUrl | Path) -> AbstractContextManager[Receiver]:
    if isinstance(target, Path):
        return sqlite_transfer.receiving(target)
    require_driver(target)
    from bot.db.postgres import transfer as postgres_transfer

    return postgres_transfer.receiving(target)
