"""A process's right to serve its shards."""

import asyncio
import math
from time import monotonic

SECONDS_BETWEEN_LOOKS = 0.05


class Lease:
    """On SQLite a lease never ends, since the lock on the data folder keeps other processes out."""

    def __init__(self, until: float = math.inf) -> None:
        self._until = until
        self._is_lost = asyncio.Event()

    @property
    def is_held(self) -> bool:
        """Checks the clock, so that a process that was frozen sees at once that it has expired."""
        return not self._is_lost.is_set() and monotonic() < self._until

    def hold_until(self, moment: float) -> None:
        self._until = moment

    def lose(self) -> None:
        self._is_lost.set()

    async def confirm(self) -> bool:
        """Says whether it is held. If it is overdue, this waits for it to be renewed or lost."""
        while not (self.is_held or self._is_lost.is_set()):  # noqa: ASYNC110
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
        return self.is_held

    async def wait_until_lost(self) -> None:
        await self._is_lost.wait()
