"""A transaction on PostgreSQL, and the little of SQLite's dialect that needs translating."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any
from uuid import uuid4

import psycopg

from bot.db.session import ROWS_PER_DELETE, Row, Session

ROWS_PER_FETCH = 2000
_TEXT_OR_PARAMETER = re.compile(r"'[^']*'|(?<!:):(\w+)")


@lru_cache(maxsize=1024)
def translated(sql: str) -> tuple[str, tuple[str, ...]]:
    """Returns the statement with numbered parameters, and their names in that order.

    >>> translated("SELECT group_concat(:b, ':a') WHERE :a < :b")
    ("SELECT string_agg($1, ':a') WHERE $2 < $1", ('b', 'a'))
    """
    numbers: dict[str, int] = {}

    def numbered(found: re.Match[str]) -> str:
        return f"${numbers.setdefault(found[1], len(numbers) + 1)}" if found[1] else found[0]

    query = _TEXT_OR_PARAMETER.sub(numbered, sql).replace("group_concat(", "string_agg(")
    return query, (*numbers,)


class _Row:
    __slots__ = ("_places", "_values")

    def __init__(self, places: Mapping[str, int], values: Sequence[Any]) -> None:
        self._places = places
        self._values = values

    def __getitem__(self, key: int | str, /) -> Any:
        return self._values[self._places[key] if isinstance(key, str) else key]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._values)

    def keys(self) -> Iterable[str]:
        return self._places.keys()


def _row_maker(cursor: psycopg.Cursor[Any]) -> Callable[[Sequence[Any]], Row]:
    result = cursor.pgresult
    names = [result.fname(place) or b"" for place in range(result.nfields)] if result else []
    return partial(_Row, {name.decode(): place for place, name in enumerate(names)})


def locking(owners: Iterable[int]) -> str:
    """Returns the statements that wait for each owner in turn, and hold it until the commit."""
    return "".join(f"SELECT pg_advisory_xact_lock({owner:d});" for owner in owners)


class PostgresSession(Session):
    def __init__(self, connection: psycopg.Connection[Any]) -> None:
        super().__init__()
        self._connection = connection
        self._cursor = psycopg.RawCursor(connection, row_factory=_row_maker)

    def rows(self, sql: str, /, **parameters: Any) -> list[Row]:
        self.run(sql, **parameters)
        return self._cursor.fetchall()

    def run(self, sql: str, /, **parameters: Any) -> None:
        query, names = translated(sql)
        self._cursor.execute(query, [parameters[name] for name in names])

    def run_each(self, sql: str, parameter_sets: list[dict[str, Any]]) -> None:
        query, names = translated(sql)
        if len(parameter_sets) == 1:  # A pipeline costs more than it saves for one.
            self.run(sql, **parameter_sets[0])
        elif parameter_sets:
            self._cursor.executemany(query, [[each[n] for n in names] for each in parameter_sets])

    def stream(self, sql: str, /, **parameters: Any) -> Iterator[Row]:
        name = f"stream_{uuid4().hex}"
        self.run(f"DECLARE {name} NO SCROLL CURSOR FOR {sql}", **parameters)
        while rows := self.rows(f"FETCH {ROWS_PER_FETCH} FROM {name}"):
            yield from rows

    def delete_some(self, table: str, condition: str, /, **parameters: Any) -> bool:
        some = f"SELECT ctid FROM {table} WHERE {condition} LIMIT {ROWS_PER_DELETE}"
        self.run(f"DELETE FROM {table} WHERE ctid = ANY(ARRAY({some}))", **parameters)
        return self._cursor.rowcount > 0

    def lock(self, server_ids: Iterable[int]) -> None:
        # One order for everyone, so that two such writes cannot each wait for the other.
        self._connection.execute(locking(sorted({*server_ids})), prepare=False)

    def format(self) -> int:
        """It is 0 if the database has none of our tables."""
        if not self.columns_of("wordladder_format"):
            return 0
        return int(self.value("SELECT version FROM wordladder_format"))

    def columns_of(self, table: str) -> list[str]:
        return self.column(
            """SELECT attname FROM pg_attribute
               WHERE attrelid = to_regclass(:table) AND attnum > 0 AND NOT attisdropped
               ORDER BY attnum""",
            table=table,
        )

    def last_id(self, table: str, key: str) -> int:
        sequence = self.value("SELECT pg_get_serial_sequence(:table, :key)", table=table, key=key)
        return int(self.value(f"SELECT last_value FROM {sequence} WHERE is_called") or 0)
