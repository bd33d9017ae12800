"""Keeping open pages up to date. The pages that watch one thing share each read of it.

Each watcher holds only the latest state, so nothing queues up for a slow one.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.db.database import RECONNECTED, Database
from bot.db.errors import StorageError
from bot.features.webboard.rules import AccessError, AccessFault
from bot.features.webboard.store.sessions import LAUNCHED, SESSIONS_ENDED
from bot.runtime.clock import WrongClockError

log = logging.getLogger(__name__)

MOST_WATCHERS_EACH = 6
SECONDS_BETWEEN_UPDATES = 0.1
SECONDS_AFTER_A_FAILURE = 5
# The rooms that are changing share 500 updates of a page a second equally among them.
SECONDS_PER_UPDATE = 0.002


@dataclass(eq=False, slots=True)
class Watcher:
    """One open page. `changed` is set whenever there is something new to tell it.

    `is_stale` asks for a fresh read of whatever it does not share with the rest of its room.
    """

    user_id: int
    room_id: int
    launches: int = 0
    is_stale: bool = True
    is_ended: bool = False
    changed: asyncio.Event = field(default_factory=asyncio.Event)


W = TypeVar("W", bound=Watcher)


class WatcherIndex(Generic[W]):
    """Watchers by the ID of something, such as their user."""

    def __init__(self) -> None:
        self._watchers: dict[int, set[W]] = defaultdict(set)

    def __getitem__(self, key: int) -> set[W]:
        return self._watchers.get(key, set())

    @contextmanager
    def holding(self, key: int, watcher: W) -> Iterator[None]:
        self._watchers[key].add(watcher)
        try:
            yield
        finally:
            self._watchers[key].remove(watcher)
            if not self._watchers[key]:
                del self._watchers[key]


class Audience:
    """All the watchers in this process, whose limits hold across every kind of room."""

    def __init__(self, database: Database) -> None:
        self.by_user: WatcherIndex[Watcher] = WatcherIndex()
        self._rooms_resting = 0
        database.listen(LAUNCHED, self._on_launch)
        database.listen(SESSIONS_ENDED, self._on_sessions_ended)

    async def rest(self, watchers: int, is_urgent: asyncio.Event) -> None:
        """Waits for a room's next turn, unless it has urgent news."""
        self._rooms_resting += 1
        try:
            share = SECONDS_PER_UPDATE * watchers * self._rooms_resting
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_BETWEEN_UPDATES + share):
                    await is_urgent.wait()
        finally:
            self._rooms_resting -= 1

    def _on_launch(self, user_id: int) -> None:
        for watcher in self.by_user[user_id]:
            watcher.launches += 1
            watcher.changed.set()

    def _on_sessions_ended(self, user_id: int) -> None:
        for watcher in self.by_user[user_id]:
            watcher.is_ended = True
            watcher.changed.set()


@dataclass(eq=False, slots=True)
class _Room(Generic[W]):
    watchers: set[W] = field(default_factory=set)
    is_stale: asyncio.Event = field(default_factory=asyncio.Event)
    is_urgent: asyncio.Event = field(default_factory=asyncio.Event)
    updating: asyncio.Task[None] | None = None


class Rooms(ABC, Generic[W]):
    """The rooms of one kind. A subclass says how to read a room's news."""

    def __init__(self, database: Database, audience: Audience) -> None:
        self.audience = audience
        self._rooms: dict[int, _Room[W]] = {}
        database.listen(RECONNECTED, self._on_reconnection)
        database.listen(SESSIONS_ENDED, self._on_erasure)

    @abstractmethod
    async def read_news(self, room_id: int, watchers: list[W]) -> None:
        """Brings the watchers up to date, and sets `changed` on those for whom it is news."""

    @contextmanager
    def admitting(self, watcher: W) -> Iterator[W]:
        if len(self.audience.by_user[watcher.user_id]) >= MOST_WATCHERS_EACH:
            raise AccessError(AccessFault.TOO_MANY_SOCKETS)
        room = self._rooms.setdefault(watcher.room_id, _Room())
        room.updating = room.updating or asyncio.create_task(self._update(watcher.room_id, room))
        room.watchers.add(watcher)
        room.is_stale.set()
        try:
            with self.audience.by_user.holding(watcher.user_id, watcher):
                yield watcher
        finally:
            room.watchers.remove(watcher)
            if not room.watchers:
                room.updating.cancel()
                del self._rooms[watcher.room_id]

    def read_again(self, watcher: W) -> None:
        watcher.is_stale = True
        self.on_change(watcher.room_id)

    def on_change(self, room_id: int) -> None:
        if room := self._rooms.get(room_id):
            room.is_stale.set()

    def on_urgent_change(self, room_id: int) -> None:
        if room := self._rooms.get(room_id):
            room.is_stale.set()
            room.is_urgent.set()

    async def _update(self, room_id: int, room: _Room[W]) -> None:
        while await room.is_stale.wait():
            room.is_stale.clear()
            room.is_urgent.clear()
            try:
                await self.read_news(room_id, [*room.watchers])
            except Exception as error:  # Everyone in the room depends on this task.
                if isinstance(error, StorageError | WrongClockError):
                    log.warning("Cannot update the web boards: %s", error)
                else:
                    log.exception("Failed in updating the web boards")
                for watcher in room.watchers:
                    self.read_again(watcher)
                await asyncio.sleep(SECONDS_AFTER_A_FAILURE)
            await self.audience.rest(len(room.watchers), room.is_urgent)

    def _on_reconnection(self, _subject: int) -> None:
        for room in self._rooms.values():
            for watcher in room.watchers:
                self.read_again(watcher)

    def _on_erasure(self, _user_id: int) -> None:
        for room in self._rooms.values():  # The erased name may be on anyone's page.
            room.is_stale.set()
