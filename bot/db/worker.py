"""Running a whole transaction in aiosqlite's thread. All use of its private API is here."""

import asyncio
from contextvars import copy_context
from typing import TypeVar, cast

import aiosqlite

from bot.db.session import Session, Work

T = TypeVar("T")


class Worker(aiosqlite.Connection):
    """aiosqlite sends its thread one statement at a time, and each trip costs more than most
    statements do. This sends a whole transaction.
    """

    async def perform(self, work: Work[T], begin: str) -> T:
        connection, is_abandoned = self._conn, False

        def transaction() -> T:
            connection.execute(begin)
            try:
                outcome = work(Session(connection))
                if not is_abandoned:
                    connection.commit()
                return outcome
            except StopIteration as error:  # A future refuses it, and its caller would never wake.
                raise RuntimeError("A transaction raised StopIteration") from error
            finally:
                connection.rollback()

        try:
            # In the caller's context, as with to_thread: a simulated clock lives there.
            outcome = self._execute(copy_context().run, transaction)  # type: ignore[no-untyped-call]
            return cast(T, await outcome)
        except asyncio.CancelledError:
            is_abandoned = True
            await self.rollback()  # Queued behind it, so nothing is committed after we have left.
            raise
