"""Refusing excess requests at once, so that the others are answered quickly."""

import asyncio
from collections.abc import Callable
from time import monotonic
from typing import Any

from cachetools import TTLCache

MOST_IN_FLIGHT = 64
# Arrivals are refused sooner, which keeps the other places for games in progress.
MOST_FOR_AN_ARRIVAL = 32
# A request that takes longer is probably waiting for Discord or a worker, and gives up its place.
SECONDS_IN_A_PLACE = 1


class Admission:
    """Limits the requests that are being answered at once, whoever sent them."""

    def __init__(self, timer: Callable[[], float] = monotonic) -> None:
        self._in_flight: TTLCache[asyncio.Task[Any], None] = TTLCache(
            MOST_IN_FLIGHT, SECONDS_IN_A_PLACE, timer
        )

    def has_room(self, is_arrival: bool) -> bool:
        return len(self._in_flight) < (MOST_FOR_AN_ARRIVAL if is_arrival else MOST_IN_FLIGHT)

    def enter(self) -> None:
        """The current task holds a place until it ends."""
        task = asyncio.current_task()
        assert task
        self._in_flight[task] = None
        task.add_done_callback(lambda ended: self._in_flight.pop(ended, None))
