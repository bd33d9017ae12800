"""Where a Share goes, and where it goes instead if that place is gone or closed."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat.channels import writable
from bot.chat.poster import Poster
from bot.features.posts.chat.card import thread_name
from bot.features.shares.rules import RESULTS, RESULTS_CHANNEL, Destination, Results
from bot.runtime.delivery import Problem, RefusedError

THREAD_EXISTS = 160004

Chat = discord.TextChannel | discord.Thread


async def places(
    poster: Poster, destination: Destination, pressed_in: int | None
) -> AsyncIterator[Chat]:
    """Yields the places that the bot may write in, the best first."""
    settings = destination.settings
    choices: list[Callable[[], Awaitable[object]]] = []
    if (own := settings[RESULTS_CHANNEL]) and settings[RESULTS] is not Results.OFF:
        choices.append(partial(writable, poster, settings.server_id, own))
    if settings[RESULTS] in (Results.THREAD, Results.MESSAGE):
        choices.append(partial(_by_the_post, poster, destination))
    if pressed_in:
        choices.append(partial(writable, poster, settings.server_id, pressed_in))
    for find in choices:
        place = None
        with suppress(RefusedError):
            place = await find()
        if isinstance(place, Chat):
            yield place


async def _by_the_post(poster: Poster, destination: Destination) -> object:
    """Returns the post's channel or its thread. A thread has the ID of its first message."""
    server_id, post = destination.settings.server_id, destination.post
    if not (post and destination.daily):
        return None
    guild = poster.guild(server_id)
    channel = guild.get_channel(post.channel_id)
    if isinstance(channel, discord.ForumChannel):
        return await writable(poster, server_id, post.message_id)
    if destination.settings[RESULTS] is Results.THREAD and isinstance(channel, discord.TextChannel):
        if guild.get_thread(post.message_id) is None:
            message = channel.get_partial_message(post.message_id)
            await _start_thread(poster, message, thread_name(destination.daily))
        return await writable(poster, server_id, post.message_id)
    return await writable(poster, server_id, post.channel_id)


def check_threads_under(channel: discord.TextChannel) -> None:
    granted = channel.permissions_for(channel.guild.me)
    if not (granted.create_public_threads and granted.read_message_history):
        raise RefusedError(Problem.CANNOT_START_THREAD)
    if not granted.send_messages_in_threads:
        raise RefusedError(Problem.CANNOT_SEND_IN_THREADS)


async def _start_thread(poster: Poster, message: discord.PartialMessage, name: str) -> None:
    assert isinstance(message.channel, discord.TextChannel)
    check_threads_under(message.channel)
    try:
        async with poster.request():
            await message.create_thread(name=name)
    except discord.HTTPException as error:
        if error.code != THREAD_EXISTS:  # It may be archived, or another Share was quicker.
            raise
