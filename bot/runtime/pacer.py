"""Spreading work evenly over time."""

import asyncio
import math
from time import monotonic


class Pacer:
    def __init__(self, per_second: float) -> None:
        self._interval = 1 / per_second
        self._next_turn = -math.inf

    @property
    def backlog(self) -> float:
        """The seconds until the last turn that has been booked."""
        return max(0, self._next_turn - monotonic())

    def book(self) -> float:
        """Takes the next turn, and returns the seconds until it comes."""
        self._next_turn = max(self._next_turn + self._interval, monotonic())
        return self.backlog

    async def wait_for_turn(self) -> None:
        await asyncio.sleep(self.book())
