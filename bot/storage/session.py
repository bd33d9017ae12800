"""What the queries run on."""

import sqlite3
from typing import Any

import aiosqlite

Row = sqlite3.Row


class Session:
    """One transaction. SQL takes `:name` parameters."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def rows(self, sql: str, /, **parameters: Any) -> list[Row]:
        return list(await self._connection.execute_fetchall(sql, parameters))

    async def row(self, sql: str, /, **parameters: Any) -> Row | None:
        return next(iter(await self.rows(sql, **parameters)), None)

    async def column(self, sql: str, /, **parameters: Any) -> list[Any]:
        return [row[0] for row in await self.rows(sql, **parameters)]

    async def value(self, sql: str, /, **parameters: Any) -> Any:
        return next(iter(await self.column(sql, **parameters)), None)

    async def run(self, sql: str, /, **parameters: Any) -> None:
        await self._connection.execute_fetchall(sql, parameters)

    async def run_each(self, sql: str, parameter_sets: list[dict[str, Any]]) -> None:
        await self._connection.executemany(sql, parameter_sets)
