"""Spreading work evenly over time."""

import asyncio
from time import monotonic


class Pacer:
    def __init__(self, per_second: float) -> None:
        self._interval = 1 / per_second
        self._next_turn = 0.0

    async def wait_for_turn(self) -> None:
        self._next_turn = max(self._next_turn + self._interval, monotonic())
        await asyncio.sleep(self._next_turn - monotonic())
