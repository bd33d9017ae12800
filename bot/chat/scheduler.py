"""What the bot does every minute while it is connected, such as starting the jobs that are due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from time import monotonic

import discord
from discord.ext import commands

from bot.chat.poster import Poster
from bot.db.errors import StorageError
from bot.db.lease import Lease
from bot.runtime.clock import MINUTE, WrongClockError
from bot.runtime.job_runner import JobRunner
from bot.runtime.limiter import RequestLimiter

log = logging.getLogger(__name__)

Sleep = Callable[[float], Awaitable[None]]
Tick = Callable[[], Awaitable[None]]
STUCK_AFTER = 15 * MINUTE


class Scheduler(commands.Cog):
    def __init__(
        self,
        bot: commands.AutoShardedBot,
        runner: JobRunner,
        poster: Poster,
        limiter: RequestLimiter,
        sleep: Sleep,
        lease: Lease,
    ) -> None:
        self._bot = bot
        self._runner = runner
        self._poster = poster
        self._limiter = limiter
        self._sleep = sleep
        self._lease = lease
        self._ticks: dict[str, Tick] = {"jobs": lambda: runner.start_due()}
        self._loops: list[asyncio.Task[None]] = []
        self._ticked_at: dict[str, float] = {}
        self._failing: set[str] = set()

    def every_minute(self, name: str, tick: Tick) -> None:
        self._ticks[name] = tick

    def problem(self) -> str | None:
        """Describes what is wrong for the health check, or returns None if all is well."""
        stuck = [name for name, at in self._ticked_at.items() if monotonic() - at > STUCK_AFTER]
        if stuck:
            return f"stuck: {', '.join(stuck)}"
        if self._failing:
            return f"failing: {', '.join(sorted(self._failing))}"
        return None if self._loops else "not started"

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._loops:
            poster = self._poster
            self._runner.open(
                poster.can_reach, poster.requests_a_second, self._lease, self._sleep_until
            )
            # Each tick has its own loop, so that a slow one cannot delay the heartbeat.
            self._loops = [asyncio.create_task(self._loop(name)) for name in self._ticks]

    async def cog_unload(self) -> None:
        for loop in self._loops:
            loop.cancel()
        await asyncio.gather(*self._loops, return_exceptions=True)
        await self._runner.close()

    async def tick(self, name: str) -> None:
        self._limiter.hold_open()
        try:
            await self._ticks[name]()
        except WrongClockError:
            pass  # The clock logs this, and has its own part in the health check.
        except Exception as error:
            self._failing.add(name)
            if isinstance(error, StorageError):
                log.warning("The scheduler's %s must wait: %s", name, error)
            else:
                log.exception("Failed in a scheduler tick (%s)", name)
        else:
            self._failing.discard(name)

    async def _sleep_until(self, moment: int) -> None:
        await self._sleep(max(0, moment - discord.utils.utcnow().timestamp()))

    async def _loop(self, name: str) -> None:
        """Runs a tick every minute. discord.py's tasks.loop would stop at the first exception."""
        while await self._lease.confirm() and not self._limiter.is_closing:
            self._ticked_at[name] = monotonic()
            if not any(shard.is_closed() for shard in self._bot.shards.values()):
                await asyncio.create_task(self.tick(name))
            await self._sleep(_seconds_to_next_tick())


def _seconds_to_next_tick() -> float:
    return MINUTE - discord.utils.utcnow().second
