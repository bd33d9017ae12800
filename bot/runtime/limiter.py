"""Flood control, and keeping track of the requests that are still being answered."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from time import monotonic
from typing import Any, NamedTuple

from cachetools import TLRUCache, TTLCache

log = logging.getLogger(__name__)


class Allowance(NamedTuple):
    """One person may have `at_once` requests unanswered, and make `most` in so many `seconds`."""

    at_once: int
    most: int
    seconds: int


COMMANDS = Allowance(5, 40, 20)
UPLOADS = Allowance(1, 20, 600)
AUTOCOMPLETE = Allowance(5, 100, 20)
WEB_REQUESTS = Allowance(8, 100, 10)
QUIET_BEFORE_ANOTHER_NOTICE = 60
_PEOPLE_REMEMBERED = 50_000

Key = tuple[int, Allowance]


class Rejection(NamedTuple):
    """A refusal. `was_told` is set if the user was refused for the same reason a moment ago."""

    is_flooding: bool
    was_told: bool


class RequestLimiter:
    """Admits or refuses requests. `on_served` and `on_refused` are hooks for metrics."""

    def __init__(self) -> None:
        self.is_closing = False
        self.on_served: Callable[[str, float], None] = lambda action, seconds: None
        self.on_refused: Callable[[], None] = lambda: None
        self._in_progress: set[asyncio.Task[Any]] = set()
        self._unanswered: Counter[Key] = Counter()
        self._counters: TLRUCache[Key, Iterator[int]] = TLRUCache(
            _PEOPLE_REMEMBERED, lambda key, _, now: now + key[1].seconds
        )
        self._told: TTLCache[tuple[Key, bool], bool] = TTLCache(
            _PEOPLE_REMEMBERED, QUIET_BEFORE_ANOTHER_NOTICE
        )

    def enter(self, user_id: int, allowance: Allowance, action: str) -> Rejection | None:
        """Admits a request and returns None, or says why not. It counts until the task ends."""
        key, task = (user_id, allowance), self.hold_open()
        if self.is_closing:
            return self._reject(key, is_flooding=False)
        if self._is_flooding(key):
            self.on_refused()
            return self._reject(key, is_flooding=True)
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
        """Makes `close` wait for the current task."""
        task = asyncio.current_task()
        assert task
        self._in_progress.add(task)
        task.add_done_callback(self._in_progress.discard)
        return task

    async def close(self, seconds: float) -> None:
        """Stops admitting requests, and gives those in progress `seconds` to finish."""
        self.is_closing = True
        deadline = monotonic() + seconds
        while self._in_progress and (left := deadline - monotonic()) > 0:
            await asyncio.wait(self._in_progress, timeout=left)
        if self._in_progress:
            log.warning("Gave up waiting for %d requests", len(self._in_progress))
        for task in self._in_progress:
            task.cancel()

    def _is_flooding(self, key: Key) -> bool:
        allowance = key[1]
        if self._unanswered[key] >= allowance.at_once:
            return True
        # The counter expires with its window, and the next request begins another.
        return next(self._counters.setdefault(key, count(1))) > allowance.most

    def _reject(self, key: Key, is_flooding: bool) -> Rejection:
        was_told = (key, is_flooding) in self._told
        self._told[key, is_flooding] = True
        return Rejection(is_flooding, was_told)
