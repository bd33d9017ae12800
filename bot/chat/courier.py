"""Getting what the bot posts by itself into its channel."""

from asyncio import sleep, to_thread
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from time import monotonic
from typing import Any

import discord

from bot.chat.messages.cards import card_message, card_title
from bot.chat.messages.duels import duel_result
from bot.chat.permissions import NEEDED_TO_POST, bot_may_send, lacking
from bot.chat.replies import as_message
from bot.core.phrases import listed
from bot.core.settings import ServerSettings
from bot.services.boards import DuelView
from bot.services.delivery import DeletedError, RefusedError
from bot.services.posts import Post

NONCE_LENGTH = 25
MESSAGES_SEARCHED = 1000
CLOCK_SKEW = 60
REQUESTS_A_SECOND = 44  # Leaves some of Discord's 50 for the answers to typed commands.


class Courier:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._next_turn = 0.0

    def can_reach(self, server_id: int) -> bool:
        """False for a server that the bot has left, or that Discord has lost for the moment."""
        guild = self._client.get_guild(server_id)
        return guild is not None and not guild.unavailable

    async def deliver(self, post: Post) -> int:
        daily = post.card.daily
        channel = self._open_channel(daily.server_id, post.channel_id)
        # For a few minutes, Discord drops a second message with the same nonce.
        nonce = _nonce(f"daily:{channel.id}:{daily.day.number}:{post.sending_since}")
        await self._wait_for_a_turn()
        with _refusals(channel):
            if post.is_in_doubt and (earlier := await _find(post, channel)):
                return earlier.id
            return (await channel.send(**_post_message(post, channel), nonce=nonce)).id

    async def revise(self, post: Post, message_id: int) -> None:
        channel = self._open_channel(post.card.daily.server_id, post.channel_id)
        await self._wait_for_a_turn()
        with _refusals(channel):
            await channel.get_partial_message(message_id).edit(**_post_message(post, channel))

    async def announce(self, view: DuelView) -> None:
        """A duel's result, where the challenge was made."""
        duel = view.duel
        known = self._guild(duel.server_id).get_channel_or_thread(duel.channel_id)
        if known and not bot_may_send(known):
            raise RefusedError("I may not post where the challenge was made.")
        with_picture = known is None or known.permissions_for(known.guild.me).attach_files
        # A thread that has been archived leaves the cache, but can still be written to.
        channel = self._client.get_partial_messageable(duel.channel_id)
        reply = await to_thread(duel_result, view, with_picture)
        with _refusals(channel):
            await channel.send(**as_message(reply), nonce=_nonce(f"duel:{duel.id}"))

    def obstacle(self, settings: ServerSettings) -> str | None:
        """What would stop a post right now."""
        try:
            if settings.channel_id and settings.posting:
                self._open_channel(settings.server_id, settings.channel_id)
        except (RefusedError, ConnectionError) as error:
            return str(error)
        return None

    async def _wait_for_a_turn(self) -> None:
        self._next_turn = max(self._next_turn + 1 / REQUESTS_A_SECOND, monotonic())
        await sleep(self._next_turn - monotonic())

    def _guild(self, server_id: int) -> discord.Guild:
        guild = self._client.get_guild(server_id)
        if guild is None:
            raise RefusedError("I am no longer in the server.")
        if guild.unavailable:
            raise ConnectionError("Discord has lost the server for the moment.")
        return guild

    def _open_channel(self, server_id: int, channel_id: int) -> discord.TextChannel:
        """Checked before sending, because Discord counts refused requests towards a ban."""
        channel = self._guild(server_id).get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            raise DeletedError("The channel has been deleted. Choose another with `/setup`.")
        if missing := lacking(channel, NEEDED_TO_POST):
            raise RefusedError(
                f"I need {listed(missing, 'and')} in {channel.mention}. "
                "Allow that, then run `/setup` again."
            )
        return channel


async def _find(post: Post, channel: discord.TextChannel) -> discord.Message | None:
    """The post, if an earlier attempt made it. The card that answers `!daily` is a reply."""
    if not channel.permissions_for(channel.guild.me).read_message_history:
        return None
    since = max(post.sending_since, post.card.daily.day.starts_at) - CLOCK_SKEW
    title = card_title(post.card.daily.day)
    async for message in channel.history(
        after=datetime.fromtimestamp(since, UTC), limit=MESSAGES_SEARCHED
    ):
        is_unasked = message.reference is None and message.interaction_metadata is None
        if message.author.id == channel.guild.me.id and is_unasked and title in message.content:
            return message
    return None


def _post_message(post: Post, channel: discord.TextChannel) -> dict[str, Any]:
    role = channel.guild.get_role(post.role_id) if post.role_id else None
    return as_message(card_message(post.card, role.id if role else None))


def _nonce(key: str) -> str:
    return sha256(key.encode()).hexdigest()[:NONCE_LENGTH]


@contextmanager
def _refusals(channel: discord.abc.Snowflake) -> Iterator[None]:
    try:
        yield
    except (discord.Forbidden, discord.NotFound) as error:
        kind = DeletedError if isinstance(error, discord.NotFound) else RefusedError
        raise kind(f"Discord refused my post in <#{channel.id}>.") from error
