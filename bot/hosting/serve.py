"""`wordladder run`: everything that the process holds, from start to stop."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext
from pathlib import Path
from random import SystemRandom

from bot.chat.client import now
from bot.chat.connection.api import check_token_with_discord, checked_token
from bot.chat.connection.link import DiscordLink
from bot.config import Settings, unknown_settings
from bot.db.sqlite.files import FILE_NAME, is_large, sole_use_of
from bot.hosting.backups import DailyBackups
from bot.hosting.damage import stopping_on_damage
from bot.hosting.process import (
    allow_many_sockets,
    fastest_loop,
    run_until_stopped,
    shorten_thread_turns,
    tune_garbage_collector,
)
from bot.hosting.web_settings import activity_problems, link_problem
from bot.hosting.wiring import Features
from bot.runtime.checked_clock import CheckedClock
from bot.runtime.limiter import RequestLimiter

log = logging.getLogger(__name__)

_MOVING = "If its data has been copied, move the file away. If not, see docs/scaling.md"


def serve(settings: Settings) -> None:
    """Runs the bot until a signal stops it."""
    for warning in unknown_settings():
        log.warning("%s", warning)
    checked_token(settings)
    allow_many_sockets()
    location = settings.location
    # Lock outside the event loop, so that the lock outlasts every thread.
    with sole_use_of(location) if isinstance(location, Path) else nullcontext():
        _warn_of_split_data(settings)
        run_until_stopped(_serve(settings), fastest_loop)


async def _serve(settings: Settings) -> None:
    async with AsyncExitStack() as stack:
        shards, clock = settings.own_shards, CheckedClock(now)
        features = await Features.open(settings.location, clock, SystemRandom(), shards)
        stack.push_async_callback(features.close)
        tune_garbage_collector()
        shorten_thread_turns()
        backups = None if settings.database_url else DailyBackups(settings.data_dir, clock)
        link = DiscordLink(settings, features.runtime, features.cogs, clock)
        if settings.health_port:
            from bot.hosting.monitor import monitoring  # Its web server takes memory.

            await stack.enter_async_context(monitoring(settings, link, features, backups))
        serving_the_web = _web_server(settings, features, link.limiter)
        for problem in filter(None, [link_problem(settings), *activity_problems(settings)]):
            log.warning("%s", problem)
        if backups:
            stack.callback(asyncio.create_task(backups.run_hourly()).cancel)
        if settings.database_url:
            await check_token_with_discord(settings, clock)
        elif is_large(settings.data_dir):
            await stack.enter_async_context(stopping_on_damage(settings.data_dir.absolute()))
        while True:
            # A standby leaves the web port closed, so a proxy sends it nobody.
            async with features.runtime.database.leasing(shards) as lease, serving_the_web():
                await link.stay_connected_during(lease)
            log.warning("Left Discord, since another process may be taking over shards %s", shards)


def _web_server(
    settings: Settings, features: Features, limiter: RequestLimiter
) -> Callable[[], AbstractAsyncContextManager[None]]:
    if not settings.web_port:
        return nullcontext
    from bot.web.site import Site

    features.add_routes(site := Site(settings, limiter))
    return site.serving


def _warn_of_split_data(settings: Settings) -> None:
    file = settings.data_dir / FILE_NAME
    if settings.database_url and file.exists():
        log.warning("%s is not read while WORDLADDER_DATABASE_URL is set. %s", file, _MOVING)
    if not (settings.database_url or settings.own_shards.are_all):
        log.warning("Without WORDLADDER_DATABASE_URL, other shards' processes share no data")
