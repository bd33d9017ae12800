"""Asking Discord for the names of servers and their members."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from cachetools import TTLCache

from bot.chat.replies import REQUEST_FAILED
from bot.features.webboard.chat.current_bot import CurrentBot
from bot.features.webboard.rules import AccessError, AccessFault
from bot.runtime.clock import HOUR

SECONDS_TO_ANSWER = 10
SERVERS_REMEMBERED = 10_000


class DiscordDirectory:
    def __init__(self, current: CurrentBot) -> None:
        self._current = current
        # A server on another process's shard costs a request.
        self._server_names: TTLCache[int, str] = TTLCache(SERVERS_REMEMBERED, HOUR)

    async def server_name(self, server_id: int) -> str | None:
        if name := self._server_names.get(server_id):
            return name
        async with _asking_discord():
            guild = await self._current.connected().lookups.joined_server(server_id)
        if guild is None:
            return None
        if not guild.name:  # Discord has lost the server for the moment.
            raise AccessError(AccessFault.DISCORD_UNAVAILABLE)
        self._server_names[server_id] = guild.name
        return guild.name

    async def member_name(self, server_id: int, user_id: int) -> str | None:
        async with _asking_discord():
            guild = await self._current.connected().lookups.joined_server(server_id)
            try:
                return (await guild.fetch_member(user_id)).display_name if guild else None
            except discord.NotFound:
                return None


@asynccontextmanager
async def _asking_discord() -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(SECONDS_TO_ANSWER):
            yield
    except (*REQUEST_FAILED, TimeoutError):
        raise AccessError(AccessFault.DISCORD_UNAVAILABLE) from None
