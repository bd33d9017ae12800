"""Committing every waiting write with one flush of the disk, each under a savepoint of its own."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable, Sequence
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from functools import partial
from time import monotonic
from typing import Any, TypeVar, cast

from bot.db.errors import StorageError
from bot.db.session import Notice, Work, run_work
from bot.db.sqlite.connection import Connection
from bot.db.sqlite.errors import is_storage_trouble
from bot.db.sqlite.session import SqliteSession

T = TypeVar("T")

# A group takes no more writes after this long, since its first is waiting for an answer.
SECONDS_PER_GROUP = 0.02
# On a slow disk it goes on for longer, or the writer would spend much of its time idle.
SECONDS_OF_SLOW_FLUSH, SECONDS_PER_SLOW_GROUP = 0.008, 0.05


@dataclass(eq=False, slots=True)
class _Write:
    work: Work[Any]
    context: Context = field(default_factory=copy_context)
    is_settled: asyncio.Event = field(default_factory=asyncio.Event)
    has_begun: bool = False
    is_abandoned: bool = False
    outcome: Any = None
    error: Exception | None = None
    notices: Sequence[Notice] = ()


class GroupCommitter:
    """A caller gets its result, or its exception, only once its whole group is on disk."""

    def __init__(self, writer: Connection, announce: Callable[[Sequence[Notice]], None]) -> None:
        self._writer = writer
        self._announce = announce
        self._waiting: deque[_Write] = deque()
        self._is_disk_slow = False
        self._committing: asyncio.Task[None] | None = None

    async def write(self, work: Work[T]) -> T:
        """Rolls `work` back if it raises, or if the caller is cancelled before it has ended."""
        self._waiting.append(write := _Write(work))
        if self._committing is None or self._committing.done():
            self._committing = asyncio.create_task(self._commit_all())
        try:
            await write.is_settled.wait()
        except asyncio.CancelledError:
            write.is_abandoned = True
            if write.has_begun:  # Nothing may commit after we return.
                await write.is_settled.wait()
            raise
        if write.error:
            raise write.error
        return cast(T, write.outcome)

    async def _commit_all(self) -> None:
        loop = asyncio.get_running_loop()
        while self._waiting:
            group: list[_Write] = []
            try:
                await self._commit_in_thread(group)
            except Exception as error:
                # Those still waiting fail too. If each group tried, the last would wait minutes.
                group += self._waiting
                self._waiting.clear()
                for write in group:
                    write.error, write.notices = error, ()
            for write in group:
                if write.notices:  # Scheduled, so that a listener's fault strands no caller.
                    loop.call_soon(self._announce, write.notices, context=write.context)
                write.is_settled.set()

    async def _commit_in_thread(self, group: list[_Write]) -> None:
        try:
            await self._writer.perform(partial(self._commit, group))
        except asyncio.CancelledError:
            # A closing event loop cancels this task while the thread may still be committing.
            # Empty work queues behind the commit, so no caller is answered before that ends.
            await self._writer.perform(lambda _: None)
            raise StorageError("the bot is stopping") from None

    def _commit(self, group: list[_Write], connection: sqlite3.Connection) -> None:
        connection.execute("BEGIN IMMEDIATE")
        try:
            seconds = SECONDS_PER_SLOW_GROUP if self._is_disk_slow else SECONDS_PER_GROUP
            deadline = monotonic() + seconds
            while self._waiting and (not group or monotonic() < deadline):
                group.append(write := self._waiting.popleft())
                write.has_begun = True
                if not write.is_abandoned:
                    _under_savepoint(connection, write)
            flush_began = monotonic()
            connection.commit()
            self._is_disk_slow = monotonic() - flush_began > SECONDS_OF_SLOW_FLUSH
        finally:
            connection.rollback()


def _under_savepoint(connection: sqlite3.Connection, write: _Write) -> None:
    db = SqliteSession(connection)
    connection.execute("SAVEPOINT write")
    try:
        write.outcome = write.context.run(run_work, write.work, db)
    except Exception as error:
        if is_storage_trouble(error):  # SQLite may have rolled back the whole group.
            raise
        write.error = error
    if write.error or write.is_abandoned:
        connection.execute("ROLLBACK TO write")
    else:
        write.notices = db.notices
    connection.execute("RELEASE write")
