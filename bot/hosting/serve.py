"""`wordladder run`: everything that the process holds, from start to stop."""

import asyncio
import gc
import logging
from contextlib import AsyncExitStack
from random import SystemRandom

from bot.chat.client import now
from bot.chat.connection.link import DiscordLink, checked_token
from bot.config import Settings
from bot.db.files import sole_use_of
from bot.hosting.backups import DailyBackups
from bot.hosting.process import fastest_loop, run_until_stopped
from bot.hosting.web_checks import web_settings_problems
from bot.hosting.wiring import Features

log = logging.getLogger(__name__)


def serve(settings: Settings) -> None:
    """Runs the bot until a signal stops it."""
    checked_token(settings)
    # Lock outside the event loop, so that the lock outlasts every thread.
    with sole_use_of(settings.data_dir):
        run_until_stopped(_serve(settings), fastest_loop)


async def _serve(settings: Settings) -> None:
    async with AsyncExitStack() as stack:
        features = await Features.open(settings.data_dir, now, SystemRandom())
        stack.push_async_callback(features.close)
        gc.freeze()  # The index is never freed, so garbage collection need not walk it.
        link = DiscordLink(settings, features.runtime.jobs, features.cogs)
        backups = DailyBackups(settings.data_dir, now)
        if settings.health_port:
            from bot.hosting.monitor import monitoring  # Its web server takes memory.

            await stack.enter_async_context(monitoring(settings, link, features, backups))
        if settings.web_port:
            from bot.web.site import Site

            features.add_routes(site := Site(settings, link.gate))
            await stack.enter_async_context(site.serving())
        for problem in web_settings_problems(settings):
            log.warning("%s", problem)
        stack.callback(asyncio.create_task(backups.keep_making()).cancel)
        await link.stay_connected()
