"""An empty database that is being filled with a copy of another."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from bot.db.errors import DataError, DataFault
from bot.db.schema import Table, tables_of
from bot.db.session import Session
from bot.db.url import Location

# A bot that has only been started has written in these, and in no others.
UPTIME_TABLES = ("heartbeat", "outages")


class Receiver(ABC):
    """Loads rows with triggers off, since the tables that triggers fill are copied too."""

    def __init__(self, db: Session, place: Location) -> None:
        self.db = db
        self.place = place

    @abstractmethod
    def load(self, table: Table, rows: Iterable[tuple[object, ...]]) -> None: ...

    @abstractmethod
    def skip_ids(self, table: Table, last: int) -> None:
        """Makes the table's new IDs begin after `last`."""


def require_empty(db: Session, place: Location) -> None:
    for table in tables_of(db.format()):
        if table.name not in UPTIME_TABLES and db.row(f"SELECT 1 FROM {table.name} LIMIT 1"):
            raise DataError(DataFault.TARGET_IS_NOT_EMPTY, place)
