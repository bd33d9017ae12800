"""The real bot's commands, buttons and routes, read without connecting to Discord."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pydantic import SecretStr

from bot.chat.client import WordLadderBot, now
from bot.config import Settings
from bot.hosting.wiring import Features
from bot.runtime.limiter import RequestLimiter
from bot.web.site import Site


class Interface(NamedTuple):
    """`commands` has each slash command, group and subcommand. `custom_ids` are patterns."""

    commands: list
    custom_ids: list[str]
    routes: list


@cache
def interface():
    with ThreadPoolExecutor() as thread:  # The caller may have an event loop running.
        return thread.submit(asyncio.run, _read_interface()).result()


async def _read_interface():
    settings = Settings.model_construct(client_secret=SecretStr("unused"))
    with TemporaryDirectory() as folder:
        features = await Features.open(Path(folder), now, Random())
        try:
            features.add_routes(site := Site(settings, RequestLimiter()))
            async with WordLadderBot(
                settings, features.runtime, features.cogs, RequestLimiter()
            ) as bot:
                for cog in features.cogs(bot):
                    await bot.add_cog(cog)
                return Interface(
                    [*bot.tree.walk_commands()],
                    [form.pattern.pattern for form in bot.router.handlers],
                    [*site.app.router.routes()],
                )
        finally:
            await features.close()
