"""`wordladder run`: everything that the process holds, from start to stop."""

import asyncio
import gc
import logging
from contextlib import AsyncExitStack, nullcontext
from pathlib import Path
from random import SystemRandom

from bot.chat.client import now
from bot.chat.connection.link import DiscordLink, checked_token
from bot.config import Settings
from bot.db.sqlite.files import FILE_NAME, sole_use_of
from bot.hosting.backups import DailyBackups
from bot.hosting.doctor.web import web_settings_problems
from bot.hosting.process import fastest_loop, run_until_stopped
from bot.hosting.wiring import Features

log = logging.getLogger(__name__)


def serve(settings: Settings) -> None:
    """Runs the bot until a signal stops it."""
    checked_token(settings)
    location = settings.location
    # Lock outside the event loop, so that the lock outlasts every thread.
    with sole_use_of(location) if isinstance(location, Path) else nullcontext():
        _warn_of_split_data(settings)
        run_until_stopped(_serve(settings), fastest_loop)


async def _serve(settings: Settings) -> None:
    async with AsyncExitStack() as stack:
        shards = settings.own_shards
        features = await Features.open(settings.location, now, SystemRandom(), shards)
        stack.push_async_callback(features.close)
        gc.freeze()  # The index is never freed, so garbage collection need not walk it.
        link = DiscordLink(settings, features.runtime, features.cogs)
        backups = None if settings.database_url else DailyBackups(settings.data_dir, now)
        if settings.health_port:
            from bot.hosting.monitor import monitoring  # Its web server takes memory.

            await stack.enter_async_context(monitoring(settings, link, features, backups))
        if settings.web_port:
            from bot.web.site import Site

            features.add_routes(site := Site(settings, link.gate))
            await stack.enter_async_context(site.serving())
        for problem in web_settings_problems(settings):
            log.warning("%s", problem)
        if backups:
            stack.callback(asyncio.create_task(backups.keep_making()).cancel)
        while True:
            async with features.runtime.database.leasing(shards) as lease:
                await link.stay_connected_during(lease)
            log.warning("Left Discord, since another process may be taking over shards %s", shards)


def _warn_of_split_data(settings: Settings) -> None:
    file = settings.data_dir / FILE_NAME
    if settings.database_url and file.exists():
        log.warning("%s is not in use. `wordladder copy-database` is how its data moves", file)
    if not (settings.database_url or settings.own_shards.are_all):
        log.warning("Without WORDLADDER_DATABASE_URL, other shards' processes share no data")
