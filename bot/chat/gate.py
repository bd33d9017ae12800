"""Which requests are served, and which are still in hand."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from time import monotonic
from typing import Any, NamedTuple

from cachetools import TLRUCache, TTLCache

log = logging.getLogger(__name__)


class Lane(NamedTuple):
    """One person's allowance: `at_once` unanswered, and `most` in so many `seconds`."""

    at_once: int
    most: int
    seconds: int
    notice: str | None


COMMANDS = Lane(
    5,
    40,
    20,
    "That is too fast for me. I will pass over some of your commands until you slow down.",
)
UPLOADS = Lane(
    1,
    20,
    600,
    "I read one upload of yours at a time, and 20 in ten minutes. I will pass over more.",
)
AUTOCOMPLETE = Lane(5, 100, 20, None)

RESTARTING = "I am restarting, so that was not done. Please try again in a moment."
QUIET_BEFORE_ANOTHER_NOTICE = 60
_PEOPLE_REMEMBERED = 50_000

Key = tuple[int, Lane]


class TurnedAway(NamedTuple):
    notice: str | None


class Gate:
    """`on_served` and `on_refused` are for whoever keeps count."""

    def __init__(self) -> None:
        self.is_closing = False
        self.on_served: Callable[[str, float], None] = lambda action, seconds: None
        self.on_refused: Callable[[], None] = lambda: None
        self._in_hand: set[asyncio.Task[Any]] = set()
        self._unanswered: Counter[Key] = Counter()
        self._counters: TLRUCache[Key, Iterator[int]] = TLRUCache(
            _PEOPLE_REMEMBERED, lambda key, _, now: now + key[1].seconds
        )
        self._told: TTLCache[tuple[int, str | None], bool] = TTLCache(
            _PEOPLE_REMEMBERED, QUIET_BEFORE_ANOTHER_NOTICE
        )

    def enter(self, user_id: int, lane: Lane, action: str) -> TurnedAway | None:
        """Unless it is refused, the request is in hand until the current task ends."""
        key, task = (user_id, lane), self.hold_open()
        if self.is_closing:
            return self._turn_away(key, lane.notice and RESTARTING)
        if self._is_flooding(key):
            self.on_refused()
            return self._turn_away(key, lane.notice)
        self._unanswered[key] += 1
        began = monotonic()

        def leave(_: object) -> None:
            self._unanswered[key] -= 1
            if not self._unanswered[key]:
                del self._unanswered[key]
            self.on_served(action, monotonic() - began)

        task.add_done_callback(leave)
        return None

    def hold_open(self) -> asyncio.Task[Any]:
        """Has `close` wait for the current task."""
        task = asyncio.current_task()
        assert task
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)
        return task

    async def close(self, seconds: float) -> None:
        """Admits no more, and gives the work in hand this long to finish."""
        self.is_closing = True
        deadline = monotonic() + seconds
        while self._in_hand and (left := deadline - monotonic()) > 0:
            await asyncio.wait(self._in_hand, timeout=left)
        if self._in_hand:
            log.warning("Gave up waiting for %d requests", len(self._in_hand))
        for task in self._in_hand:
            task.cancel()

    def _is_flooding(self, key: Key) -> bool:
        lane = key[1]
        if self._unanswered[key] >= lane.at_once:
            return True
        # The counter expires with its window, and the next request begins another.
        return next(self._counters.setdefault(key, count(1))) > lane.most

    def _turn_away(self, key: Key, notice: str | None) -> TurnedAway:
        told = key[0], notice
        was_told, self._told[told] = told in self._told, True
        return TurnedAway(None if was_told else notice)
