"""Sending and editing the messages that the bot posts unasked."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from hashlib import sha256
from http import HTTPStatus

import aiohttp
import discord

from bot.chat.connection.traffic import Traffic
from bot.chat.internals import end_global_pause
from bot.chat.layout import as_edit, as_message
from bot.chat.refusals import Refusals, with_text_fallback
from bot.chat.reply import Reply
from bot.db.lease import Lease
from bot.runtime.clock import MINUTE
from bot.runtime.delivery import NotTakenError, Problem, RefusedError
from bot.runtime.jobs import RetryError

NONCE_LENGTH = 25
NONCE_LASTS = 2 * MINUTE  # Discord promises only "a few minutes".
MESSAGES_SEARCHED = 1000
CLOCK_SKEW = MINUTE
SECONDS_TO_DELIVER = 45
REQUESTS_A_SECOND = 44  # Leaves some of Discord's 50 for the answers to typed commands.
OPENING_DMS_TOO_FAST = 40003
WAIT_TO_OPEN_DMS = 5 * MINUTE  # Discord does not say how long.
# Discord's error code is read before the HTTP status, which says less.
_PROBLEMS = {50007: Problem.UNREACHABLE, 50278: Problem.UNREACHABLE, 160005: Problem.THREAD_LOCKED}
_STATUSES: dict[int, Problem] = {
    HTTPStatus.FORBIDDEN: Problem.FORBIDDEN,
    HTTPStatus.NOT_FOUND: Problem.NOT_FOUND,
}

# How a request can fail when trying again later may help.
MAY_PASS = (RetryError, TimeoutError, ConnectionError, NotTakenError, discord.HTTPException)

Destination = discord.TextChannel | discord.Thread | discord.DMChannel | discord.PartialMessageable


class Poster:
    def __init__(
        self, client: discord.Client, traffic: Traffic, lease: Lease, refusals: Refusals
    ) -> None:
        self._refusals = refusals
        self._client = client
        self._traffic = traffic
        self._lease = lease

    @property
    def requests_a_second(self) -> float:
        return REQUESTS_A_SECOND * self._traffic.share

    def can_reach(self, server_id: int) -> bool:
        """Whether the bot is in the server, and Discord has it available."""
        guild = self._client.get_guild(server_id)
        return guild is not None and not guild.unavailable

    def guild(self, server_id: int) -> discord.Guild:
        guild = self._client.get_guild(server_id)
        if guild is None:
            raise RefusedError(Problem.NOT_IN_SERVER)
        if guild.unavailable:
            raise NotTakenError("Discord has lost the server for the moment")
        return guild

    async def send(self, channel: Destination, reply: Reply, key: str) -> int:
        """Sends a message and returns its ID. Discord drops a repeated `key` for a few minutes."""
        nonce = sha256(key.encode()).hexdigest()[:NONCE_LENGTH]

        async def deliver(reply: Reply) -> int:
            return (await channel.send(**as_message(reply), nonce=nonce)).id

        async with self.request():
            return await with_text_fallback(deliver, reply, self._refusals, channel.id)

    async def edit(self, channel: Destination, message_id: int, reply: Reply) -> None:
        async with self.request():
            await channel.get_partial_message(message_id).edit(**as_edit(reply))

    async def delete(self, channel_id: int, message_id: int) -> None:
        channel = self._client.get_partial_messageable(channel_id)
        async with self.request():
            await channel.get_partial_message(message_id).delete()

    async def find(
        self, channel: Destination, since: int, is_wanted: Callable[[discord.Message], bool]
    ) -> int | None:
        """Looks for a message that an earlier attempt sent. It needs Read Message History."""
        after = datetime.fromtimestamp(since - CLOCK_SKEW, UTC)
        async with self.request():
            async for message in channel.history(after=after, limit=MESSAGES_SEARCHED):
                is_unasked = message.reference is None and message.interaction_metadata is None
                if message.author == self._client.user and is_unasked and is_wanted(message):
                    return message.id
        return None

    @asynccontextmanager
    async def request(self) -> AsyncIterator[None]:
        """Wraps a request that nobody is waiting for: it takes its turn, and has a time limit."""
        await self._traffic.wait_for_room_to_post()
        if not await self._lease.confirm():
            raise NotTakenError("another process may have taken over")
        try:
            async with asyncio.timeout(SECONDS_TO_DELIVER):
                with self._traffic.posting():
                    yield
        except aiohttp.ServerTimeoutError:
            raise  # Nothing was cancelled, so a global pause is another request's to end.
        except (TimeoutError, asyncio.CancelledError):
            end_global_pause(self._client)
            raise
        except discord.RateLimited as error:
            raise RetryError(math.ceil(error.retry_after)) from error
        except discord.HTTPException as error:
            if error.code == OPENING_DMS_TOO_FAST:
                raise RetryError(WAIT_TO_OPEN_DMS) from error
            if problem := _PROBLEMS.get(error.code) or _STATUSES.get(error.status):
                raise RefusedError(problem) from error
            if error.status < HTTPStatus.INTERNAL_SERVER_ERROR:
                raise
            raise NotTakenError(str(error)) from error
        except aiohttp.ClientError as error:
            raise NotTakenError(repr(error)) from error
