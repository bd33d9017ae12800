"""Running a whole transaction in aiosqlite's thread. All use of its private API is here."""

import sqlite3
from collections.abc import Callable
from contextvars import copy_context
from typing import TypeVar, cast

import aiosqlite

T = TypeVar("T")


class Worker(aiosqlite.Connection):
    """aiosqlite sends its thread one statement at a time, and each trip costs more than most
    statements do. This sends a whole function.
    """

    async def perform(self, function: Callable[[sqlite3.Connection], T]) -> T:
        # Run in the caller's context, as to_thread does, because a simulated clock lives there.
        outcome = self._execute(copy_context().run, function, self._conn)  # type: ignore[no-untyped-call]
        return cast(T, await outcome)
