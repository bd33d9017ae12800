"""What the settings page says about where Shares go."""

from contextlib import suppress

import discord

from bot.chat.channels import writable
from bot.chat.client import WordLadderBot
from bot.chat.poster import MAY_PASS
from bot.features.posts.rules import POST_CHANNEL
from bot.features.servers.rules.settings import ServerSettings
from bot.features.shares.chat.places import check_threads_under
from bot.features.shares.rules import RESULTS, RESULTS_CHANNEL, Results, are_redirected
from bot.locales import _
from bot.runtime.delivery import Problem, RefusedError


async def share_notes(
    bot: WordLadderBot, guild: discord.Guild, settings: ServerSettings
) -> list[str]:
    if settings[RESULTS] is Results.OFF:
        return []
    if not are_redirected(settings):
        if settings[RESULTS] is Results.CHANNEL:
            return [_("⚠️ Shares stay where they are pressed until you choose their channel.")]
        return [_("⚠️ Shares stay where they are pressed until there is a daily post.")]
    channel_id = settings[RESULTS_CHANNEL] or settings[POST_CHANNEL]
    try:
        with suppress(*MAY_PASS):
            place = await writable(bot.poster, guild.id, channel_id) if channel_id else None
            if settings[RESULTS] is Results.THREAD and isinstance(place, discord.TextChannel):
                check_threads_under(place)
    except RefusedError as refusal:
        return [_setting(settings), f"⚠️ {_explain(refusal.problem, f'<#{channel_id}>')}"]
    return [_setting(settings)]


def _setting(settings: ServerSettings) -> str:
    channel = f"<#{settings[RESULTS_CHANNEL]}>"
    if settings[RESULTS] is Results.THREAD:
        return _("Shares: in a thread under the day's post")
    if settings[RESULTS] is Results.CHANNEL:
        return _("Shares: in {channel}", channel=channel)
    if settings[RESULTS_CHANNEL]:
        return _("Shares: in one message a day, in {channel}", channel=channel)
    return _("Shares: in one message a day")


def _explain(problem: Problem, channel: str) -> str:
    match problem:
        case Problem.CHANNEL_DELETED:
            return _("The channel for Shares has been deleted. Choose another.")
        case Problem.THREAD_LOCKED:
            return _("Shares cannot go to {channel}, which is locked.", channel=channel)
        case Problem.CANNOT_START_THREAD:
            return _(
                "For Shares I need Create Public Threads and Read Message History in {channel}.",
                channel=channel,
            )
        case Problem.CANNOT_SEND_IN_THREADS:
            return _("For Shares I need Send Messages in Threads in {channel}.", channel=channel)
    return _("For Shares I need View Channel and Send Messages in {channel}.", channel=channel)
