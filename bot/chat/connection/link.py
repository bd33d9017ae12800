"""Staying connected to Discord's gateway."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from functools import partial
from random import uniform
from time import monotonic

import discord
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.connection.api import UnreachableError, explaining_failures, intent_advice, log_in
from bot.chat.connection.discord_time import recheck, time_tracer
from bot.config import Settings
from bot.db.lease import Lease
from bot.locales import _
from bot.runtime.checked_clock import CheckedClock
from bot.runtime.context import Runtime
from bot.runtime.limiter import RequestLimiter

log = logging.getLogger(__name__)

SECONDS_TO_FINISH = 3
SECONDS_TO_LOG_IN = 60
LONGEST_WAIT = 300


class DiscordLink:
    def __init__(
        self,
        settings: Settings,
        runtime: Runtime,
        make_cogs: Callable[[WordLadderBot], Iterable[commands.Cog]],
        clock: CheckedClock,
    ) -> None:
        self.limiter = RequestLimiter()
        self.clock = clock
        self._settings = settings
        self._runtime = runtime
        self._lease: Lease | None = None
        self._make_cogs = make_cogs
        self._bot: WordLadderBot | None = None

    def servers(self) -> int:
        return len(self._bot.guilds) if self._bot else 0

    @property
    def is_standing_by(self) -> bool:
        return self._lease is None

    def gateway_problem(self) -> str | None:
        return None if self._bot and self._bot.is_connected() else "not connected"

    def scheduler_problem(self) -> str | None:
        return self._bot.scheduler.problem() if self._bot else "not started"

    async def stay_connected_during(self, lease: Lease) -> None:
        """Serves Discord until the lease is lost, and then leaves it at once."""
        self._lease = lease
        connection = asyncio.create_task(self._stay_connected(lease))
        loss = asyncio.create_task(lease.wait_until_lost())
        try:
            await asyncio.wait([connection, loss], return_when=asyncio.FIRST_COMPLETED)
        finally:
            loss.cancel()
            connection.cancel()
            await asyncio.wait([connection])
            self._lease = None
        if not connection.cancelled():
            connection.result()

    async def _stay_connected(self, lease: Lease) -> None:
        """Reconnects whenever discord.py gives up doing so itself. Runs until cancelled."""
        message_content, wait = self._settings.message_content, 1.0
        while True:
            began = monotonic()
            try:
                with explaining_failures(self._settings):
                    await self._connect(lease, message_content)
                raise UnreachableError("Discord closed the gateway")
            except discord.PrivilegedIntentsRequired:
                if not message_content:
                    raise ConnectionError(_("Discord refused the bot's intents.")) from None
                log.warning("%s", intent_advice(self._settings.prefix))
                message_content = False
            except UnreachableError as error:
                wait = 1.0 if monotonic() - began > LONGEST_WAIT else wait
                log.warning("%s. Trying again in %.0f s", error, wait)
                await asyncio.sleep(wait * uniform(1, 1.2))
                wait = min(2 * wait, LONGEST_WAIT)

    async def _connect(self, lease: Lease, message_content: bool) -> None:
        bot = WordLadderBot(
            self._settings,
            self._runtime,
            self._make_cogs,
            self.limiter,
            message_content,
            lease=lease,
            http_trace=time_tracer(self.clock),
        )
        bot.scheduler.every_minute("clock", partial(recheck, self.clock, bot))
        async with bot:
            self._bot = bot
            async with asyncio.timeout(SECONDS_TO_LOG_IN):
                await log_in(bot, self._settings)
            await bot.traffic.count_login()
            try:
                await bot.connect()
            except asyncio.CancelledError:
                if lease.is_held:
                    log.info("Stopping, once the work in progress is done")
                    await asyncio.gather(
                        self.limiter.close(SECONDS_TO_FINISH),
                        self._runtime.jobs.close(SECONDS_TO_FINISH),
                    )
                raise
