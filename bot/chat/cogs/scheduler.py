"""What the bot does by the clock."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands

from bot.chat.courier import Courier
from bot.services.wiring import Services

log = logging.getLogger(__name__)

Sleep = Callable[[float], Awaitable[None]]


class Scheduler(commands.Cog):
    def __init__(
        self, bot: commands.AutoShardedBot, services: Services, courier: Courier, sleep: Sleep
    ) -> None:
        self._bot = bot
        self._services = services
        self._courier = courier
        self._sleep = sleep
        self._loops: list[asyncio.Task[None]] = []

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        # A loop each, so that a long round of posts is not mistaken for an outage.
        posts, courier = self._services.posts, self._courier
        jobs: list[Callable[[], Awaitable[None]]] = [
            posts.note_alive,
            lambda: posts.post_due(courier.deliver, courier.can_reach),
            lambda: posts.refresh_due(courier.revise),
            lambda: self._services.duels.announce_results(courier.announce),
            self._sweep,
        ]
        self._loops = self._loops or [asyncio.create_task(self._every_minute(job)) for job in jobs]

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def _on_membership_change(self, _: discord.Guild) -> None:
        if self._bot.is_ready():  # Until then, the other shards' servers are unknown.
            await self._sweep()

    async def _sweep(self) -> None:
        await self._services.privacy.sweep(lambda server: self._bot.get_guild(server) is not None)

    async def cog_unload(self) -> None:
        for loop in self._loops:
            loop.cancel()
        await asyncio.gather(*self._loops, return_exceptions=True)

    async def _every_minute(self, job: Callable[[], Awaitable[None]]) -> None:
        """Not tasks.loop, which stops for good at the first exception."""
        while True:
            try:
                if not any(shard.is_closed() for shard in self._bot.shards.values()):
                    await job()
            except Exception:
                log.exception("Failed in a scheduler tick")
            await self._sleep(60 - discord.utils.utcnow().second)
