"""A transaction on SQLite."""

import sqlite3
from collections.abc import Iterable, Iterator
from typing import Any

from bot.db.session import ROWS_PER_DELETE, Row, Session


class SqliteSession(Session):
    def __init__(self, connection: sqlite3.Connection) -> None:
        super().__init__()
        self._connection = connection

    def rows(self, sql: str, /, **parameters: Any) -> list[Row]:
        return self._connection.execute(sql, parameters).fetchall()

    def run_each(self, sql: str, parameter_sets: list[dict[str, Any]]) -> None:
        self._connection.executemany(sql, parameter_sets)

    def stream(self, sql: str, /, **parameters: Any) -> Iterator[Row]:
        return self._connection.execute(sql, parameters)

    def delete_some(self, table: str, condition: str, /, **parameters: Any) -> bool:
        some = f"SELECT rowid FROM {table} WHERE {condition} LIMIT {ROWS_PER_DELETE}"
        sql = f"DELETE FROM {table} WHERE rowid IN ({some})"
        return self._connection.execute(sql, parameters).rowcount > 0

    def lock(self, server_ids: Iterable[int]) -> None:
        """Does nothing, since SQLite has only one writer."""

    def format(self) -> int:
        return int(self.value("PRAGMA user_version"))

    def columns_of(self, table: str) -> list[str]:
        return self.column("SELECT name FROM pragma_table_info(:table)", table=table)

    def last_id(self, table: str, key: str) -> int:
        sql = f"""SELECT MAX(id) FROM (SELECT MAX({key}) AS id FROM {table}
                  UNION SELECT seq FROM sqlite_sequence WHERE name = :table)"""
        return int(self.value(sql, table=table) or 0)
