"""Where a contest can be held, posting and editing its card, and posting its result once."""

import logging
from asyncio import to_thread
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import discord

from bot.chat.channels import editable
from bot.chat.client import WordLadderBot, now
from bot.chat.permissions import bot_may_send, is_thread_without_bot
from bot.chat.poster import CLOCK_SKEW, NONCE_LASTS
from bot.chat.reply import Reply
from bot.errors import InputError
from bot.features.contests.rules import Contest
from bot.features.contests.service import C, ContestService
from bot.features.servers.rules.members import Player
from bot.locales import _
from bot.runtime.delivery import Problem, RefusedError
from bot.runtime.jobs import Job

log = logging.getLogger(__name__)


def presser(interaction: discord.Interaction) -> Player:
    return Player(interaction.guild_id or 0, interaction.user.id, interaction.user.display_name)


def moderates(interaction: discord.Interaction) -> bool:
    return interaction.permissions.manage_messages or interaction.permissions.manage_guild


def check_place(here: object) -> None:
    """Refuses a channel in which the bot could not post the result."""
    if is_thread_without_bot(here):
        raise InputError(
            _(
                "I am not in this private thread, so I would not be able to post the result. "
                "Mention me here to add me, then try again."
            )
        )
    if not (isinstance(here, discord.abc.GuildChannel | discord.Thread) and bot_may_send(here)):
        raise InputError(
            _(
                "I need to post the result, but I do not have permission to post here. "
                "Try another channel."
            )
        )


async def post_card(
    contests: ContestService[C, Any], contest: C, sending: Awaitable[int | None]
) -> None:
    """`sending` gives the card's ID, or None if the bot may not post. A failure cancels it."""
    try:
        card_id = await sending
    except Exception:
        await contests.cancel(contest)
        raise
    if card_id is None:
        await contests.cancel(contest)
    elif card_id:
        await contests.note_card(contest, card_id)


async def edit_message(
    bot: WordLadderBot, contest: Contest, message_id: int | None, reply: Reply
) -> None:
    """An edit needs no permission to post, and works in a voice channel's chat too."""
    if not message_id:
        return
    guild = bot.poster.guild(contest.server_id)
    known = guild.get_channel_or_thread(contest.channel_id)
    if known is None or (isinstance(known, discord.Thread) and known.archived):
        await editable(bot.poster, guild.id, contest.channel_id)  # Reopens an archived thread.
    elif not known.permissions_for(guild.me).view_channel:
        raise RefusedError(Problem.CANNOT_VIEW)
    await bot.poster.edit(bot.get_partial_messageable(contest.channel_id), message_id, reply)


async def post_result(
    bot: WordLadderBot,
    contest: Contest,
    job: Job,
    build: Callable[[bool], Reply],
    is_result: Callable[[discord.Message], bool],
) -> None:
    """Posts the result in the contest's channel, unless an earlier attempt has.

    `build` runs in a thread, and is told whether the message may have a picture.
    """
    poster = bot.poster
    guild = poster.guild(contest.server_id)
    # A thread that has been archived leaves the cache, but can still be written to.
    known = guild.get_channel_or_thread(contest.channel_id)
    if known and not bot_may_send(known):
        raise RefusedError(Problem.CANNOT_SEND)
    granted = known.permissions_for(guild.me) if known else guild.me.guild_permissions
    channel = bot.get_partial_messageable(contest.channel_id)

    has_looked = False
    if job.is_retry and granted.read_message_history:
        with suppress(RefusedError):  # An archived thread's own permissions are not known.
            if await poster.find(channel, job.first_tried_at, is_result):
                return
            has_looked = True
    is_nonce_forgotten = job.was_interrupted and now() > job.first_tried_at + NONCE_LASTS
    if is_nonce_forgotten and not (has_looked or _has_been_silent(known, job)):
        # Nothing can tell whether it was posted, and the players' boards show the result anyway.
        log.warning("A result in server %d may not have been posted", contest.server_id)
        return
    reply = await to_thread(build, granted.attach_files)
    await poster.send(channel, reply, key=f"{contest.mode}:{contest.id}")


def _has_been_silent(channel: object, job: Job) -> bool:
    """Whether the channel's last message, whose ID needs no permission, is older than the job."""
    if (last_id := getattr(channel, "last_message_id", None)) is None:
        return False
    return discord.utils.snowflake_time(last_id).timestamp() < job.first_tried_at - CLOCK_SKEW
