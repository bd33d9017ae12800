"""`wordladder run`: everything that the process holds, from start to stop."""

import asyncio
import gc
from contextlib import AsyncExitStack
from random import SystemRandom

from bot.chat.client import now
from bot.chat.session import Session, checked_token
from bot.config import Settings
from bot.services.backups import DailyBackups
from bot.services.wiring import Services
from bot.sources.english import english
from bot.storage.lock import sole_use_of


async def serve(settings: Settings) -> None:
    """Runs the bot until it is cancelled."""
    checked_token(settings)
    async with AsyncExitStack() as stack:
        stack.enter_context(sole_use_of(settings.data_dir))
        services = await Services.open(
            settings.data_dir, settings.prefix, english(), now, SystemRandom()
        )
        stack.push_async_callback(services.database.close)
        gc.freeze()  # The index never dies, so collections need not walk it.
        session, backups = Session(settings, services), DailyBackups(settings.data_dir, now)
        if settings.health_port:
            from bot.hosting.monitor import monitoring  # Its web server takes memory.

            await stack.enter_async_context(monitoring(settings, session, services, backups))
        stack.callback(asyncio.create_task(backups.keep_making()).cancel)
        await session.stay_connected()
