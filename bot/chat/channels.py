"""The channels, threads and forums that the bot posts in unasked, and whether it may."""

from collections.abc import Callable

import discord
from discord import ChannelType

from bot.chat.poster import Poster
from bot.runtime.delivery import Problem, RefusedError
from bot.runtime.jobs import Job

Place = discord.TextChannel | discord.Thread | discord.ForumChannel

TAKE_MESSAGES = (
    ChannelType.text,
    ChannelType.news,
    ChannelType.public_thread,
    ChannelType.private_thread,
    ChannelType.news_thread,
)
TAKE_POSTS = (*TAKE_MESSAGES, ChannelType.forum)


async def writable(poster: Poster, server_id: int, channel_id: int) -> Place:
    """Returns the place if the bot may post there. Refused requests count towards a ban."""
    guild = poster.guild(server_id)
    # Discord's gateway leaves out archived threads.
    place = guild.get_channel_or_thread(channel_id) or await _fetch(poster, guild, channel_id)
    if not isinstance(place, Place) or (isinstance(place, discord.Thread) and not place.parent):
        raise RefusedError(Problem.CHANNEL_DELETED)
    granted = place.permissions_for(guild.me)
    if not granted.view_channel:
        raise RefusedError(Problem.CANNOT_VIEW)
    if not isinstance(place, discord.Thread):
        if not granted.send_messages:
            raise RefusedError(Problem.CANNOT_SEND)
    elif not granted.send_messages_in_threads:
        raise RefusedError(Problem.CANNOT_SEND_IN_THREADS)
    elif place.locked and not granted.manage_threads:
        raise RefusedError(Problem.THREAD_LOCKED)
    return place


async def editable(poster: Poster, server_id: int, channel_id: int) -> Place:
    """Like `writable`, but reopens an archived thread, whose messages cannot be edited."""
    place = await writable(poster, server_id, channel_id)
    if isinstance(place, discord.Thread) and place.archived:
        async with poster.request():
            await place.edit(archived=False)
    return place


async def sent_already(
    poster: Poster,
    place: discord.TextChannel | discord.Thread,
    job: Job,
    since: int,
    is_wanted: Callable[[discord.Message], bool],
) -> int | None:
    """The ID of the message that an earlier attempt at the job sent, if the bot can look."""
    if job.is_retry and place.permissions_for(place.guild.me).read_message_history:
        return await poster.find(place, since, is_wanted)
    return None


async def _fetch(poster: Poster, guild: discord.Guild, channel_id: int) -> object:
    try:
        async with poster.request():
            return await guild.fetch_channel(channel_id)
    except RefusedError as refusal:
        problem = Problem.CHANNEL_DELETED if refusal.is_gone else Problem.CANNOT_VIEW
        raise RefusedError(problem) from refusal
