"""The bot's database. A transaction is a function, which is run in one of its threads."""

import asyncio
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import AbstractAsyncContextManager
from typing import TypeVar

from bot.db.errors import StorageError
from bot.db.lease import Lease
from bot.db.session import Notice, Work
from bot.shards import Shards

T = TypeVar("T")

# Whose data a write changes: the ID of a server or of a person, or a query that finds one.
Owner = int | Work[int]
# The owner of upkeep that belongs to no server or person.
NOBODY = 0
# This topic says that notices may have been missed, so whatever is cached must be read afresh.
RECONNECTED = "reconnected"
SECONDS_FOR_A_PROBE = 5


class Database(ABC):
    """What SQLite and PostgreSQL both offer. Close it, or the process cannot exit."""

    def __init__(self) -> None:
        self._listeners: dict[str, list[Callable[[int], None]]] = defaultdict(list)

    @abstractmethod
    async def write(self, work: Work[T], owner: Owner, *more: Owner) -> T:
        """Runs a transaction. Its changes are all on disk on return, and none is if it raises.

        Writes that share an owner run one after another. Name people in order of ID, and then the
        server. `work` may be run again if it collides with another owner's.
        """

    @abstractmethod
    async def read(self, work: Work[T]) -> T:
        """Runs `work` on a snapshot of what has been committed, never waiting for a writer."""

    @abstractmethod
    async def long_read(self, work: Work[T]) -> T:
        """Runs a slow read on a connection of its own, so that it holds up no other read."""

    def listen(self, topic: str, listener: Callable[[int], None]) -> None:
        """Calls `listener` with the subject's ID after each commit that has notified the topic."""
        self._listeners[topic].append(listener)

    @abstractmethod
    async def note(self, name: str) -> str:
        """Returns a note that the bot keeps about itself, or "" if there is none."""

    @abstractmethod
    async def change_note(self, name: str, change: Callable[[str], str]) -> str:
        """Atomically replaces a note with `change(note)`, and returns the new note."""

    @abstractmethod
    def leasing(self, shards: Shards) -> AbstractAsyncContextManager[Lease]:
        """Waits until no other process serves any of the shards, and then holds them."""

    @abstractmethod
    async def problem(self) -> str | None:
        """Describes what prevents writing, or returns None if nothing does."""

    @abstractmethod
    async def scrub(self) -> bool:
        """Wipes the traces of deleted rows from disk. Returns False if it must be tried again."""

    @abstractmethod
    async def close(self) -> None: ...

    async def _problem_writing(self, probe: Work[None]) -> str | None:
        try:
            async with asyncio.timeout(SECONDS_FOR_A_PROBE):
                await self.write(probe, NOBODY)
        except (StorageError, OSError) as error:  # A timeout is an OSError, and has no text.
            return str(error) or "too busy to answer"
        return None

    def _announce(self, notices: Iterable[Notice]) -> None:
        for notice in notices:
            for listener in self._listeners[notice.topic]:
                listener(notice.subject_id)
