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
            except StopIteration as error:
                # A future cannot hold this error, so the caller would hang.
                raise RuntimeError("A transaction raised StopIteration") from error
            finally:
                connection.rollback()

        try:
            # Run in the caller's context, as to_thread does, because a simulated clock lives there.
            outcome = self._execute(copy_context().run, transaction)  # type: ignore[no-untyped-call]
            return cast(T, await outcome)
        except asyncio.CancelledError:
            is_abandoned = True
            # This queues behind the transaction, so nothing commits after we return.
            await self.rollback()
            raise
