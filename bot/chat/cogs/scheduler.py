"""What the bot does by the clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from time import monotonic

import discord
from discord.ext import commands

from bot.chat.courier import Courier
from bot.chat.gate import Gate
from bot.db.errors import StorageError
from bot.services.wiring import Services

log = logging.getLogger(__name__)

Sleep = Callable[[float], Awaitable[None]]
Job = Callable[[], Awaitable[None]]

STUCK_AFTER = 15 * 60


class Scheduler(commands.Cog):
    def __init__(
        self,
        bot: commands.AutoShardedBot,
        services: Services,
        courier: Courier,
        gate: Gate,
        sleep: Sleep,
    ) -> None:
        self._bot = bot
        self._services = services
        self._courier = courier
        self._gate = gate
        self._sleep = sleep
        self._loops: list[asyncio.Task[None]] = []
        self._ticked_at: dict[str, float] = {}
        self._failing: set[str] = set()

    def problem(self) -> str | None:
        stuck = [name for name, at in self._ticked_at.items() if monotonic() - at > STUCK_AFTER]
        if stuck or self._failing:
            return f"{'stuck' if stuck else 'failing'}: {', '.join(stuck or sorted(self._failing))}"
        return None if self._loops else "not started"

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # A loop each, so that a long round of posts is not mistaken for an outage.
        posts, courier = self._services.posts, self._courier
        jobs: dict[str, Job] = {
            "heartbeat": posts.note_alive,
            "posts": lambda: posts.post_due(courier.deliver, self._may_post_in),
            "edits": lambda: posts.refresh_due(courier.revise),
            "duel results": lambda: self._services.duels.announce_results(courier.announce),
            "deletions": self._sweep,
        }
        self._loops = self._loops or [
            asyncio.create_task(self._every_minute(name, job)) for name, job in jobs.items()
        ]

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _on_membership_change(self, _: discord.Guild) -> None:
        if self._bot.is_ready():  # Until then, the other shards' servers are unknown.
            await self._tick("deletions", self._sweep)

    async def cog_unload(self) -> None:
        for loop in self._loops:
            loop.cancel()
        await asyncio.gather(*self._loops, return_exceptions=True)

    def _may_post_in(self, server_id: int) -> bool:
        return not self._gate.is_closing and self._courier.can_reach(server_id)

    async def _sweep(self) -> None:
        await self._services.privacy.sweep(lambda server: self._bot.get_guild(server) is not None)

    async def _every_minute(self, name: str, job: Job) -> None:
        """Not tasks.loop, which stops for good at the first exception."""
        while not self._gate.is_closing:
            self._ticked_at[name] = monotonic()
            if not any(shard.is_closed() for shard in self._bot.shards.values()):
                await asyncio.create_task(self._tick(name, job))
            await self._sleep(60 - discord.utils.utcnow().second)

    async def _tick(self, name: str, job: Job) -> None:
        self._gate.hold_open()
        try:
            await job()
        except Exception as error:
            self._failing.add(name)
            if isinstance(error, StorageError):
                log.warning("The scheduler's %s must wait: %s", name, error)
            else:
                log.exception("Failed in a scheduler tick (%s)", name)
        else:
            self._failing.discard(name)
