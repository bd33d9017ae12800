"""The object that queries run on, inside a transaction."""

import sqlite3
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

Row = sqlite3.Row
ROWS_PER_DELETE = 50


class Session:
    """One transaction. SQL takes `:name` parameters."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection
        self.notices: list[tuple[str, int]] = []

    def rows(self, sql: str, /, **parameters: Any) -> list[Row]:
        return self._connection.execute(sql, parameters).fetchall()

    def row(self, sql: str, /, **parameters: Any) -> Row | None:
        return next(iter(self.rows(sql, **parameters)), None)

    def column(self, sql: str, /, **parameters: Any) -> list[Any]:
        return [row[0] for row in self.rows(sql, **parameters)]

    def value(self, sql: str, /, **parameters: Any) -> Any:
        return next(iter(self.column(sql, **parameters)), None)

    def run(self, sql: str, /, **parameters: Any) -> None:
        self.rows(sql, **parameters)

    def stream(self, sql: str, /, **parameters: Any) -> Iterator[Row]:
        """Yields rows as they are read, for a result that may not fit in memory."""
        return self._connection.execute(sql, parameters)

    def delete_some(self, table: str, condition: str, /, **parameters: Any) -> bool:
        """Deletes a few of the rows that meet the condition, and says whether there were any."""
        some = f"SELECT rowid FROM {table} WHERE {condition} LIMIT {ROWS_PER_DELETE}"
        sql = f"DELETE FROM {table} WHERE rowid IN ({some})"
        return self._connection.execute(sql, parameters).rowcount > 0

    def run_each(self, sql: str, parameter_sets: list[dict[str, Any]]) -> None:
        self._connection.executemany(sql, parameter_sets)

    def notify(self, topic: str, subject_id: int) -> None:
        """Tells the topic's listeners on the event loop, if and when this transaction commits."""
        self.notices.append((topic, subject_id))


T = TypeVar("T")
Work = Callable[[Session], T]
