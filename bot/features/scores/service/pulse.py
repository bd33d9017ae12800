"""Reading a server's pulse."""

import asyncio
from weakref import WeakValueDictionary

from bot.features.scores.rules.pulse import Pulse
from bot.features.scores.store import pulse
from bot.features.servers.service.calendar import read_with_today
from bot.runtime.context import Runtime


class PulseService:
    def __init__(self, runtime: Runtime) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._reading: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def read(self, server_id: int) -> Pulse:
        """A server's requests run one at a time, so that it holds at most one connection."""
        async with self._reading.setdefault(server_id, asyncio.Lock()):
            now = self._clock()
            today = await read_with_today(self._database, server_id, now, lambda db, day: day)
            return await self._database.long_read(lambda db: pulse.read(db, server_id, today, now))
