"""`settings results`, which says where Shares go."""

from contextlib import suppress
from typing import Any, Literal, Self

import discord
from discord.ext import commands

from bot.chat.channels import writable
from bot.chat.commands import hybrid
from bot.chat.converters import ChannelConverter, ChannelOrNone
from bot.chat.origin import Context
from bot.chat.permissions import NEEDED_FOR, Missing
from bot.chat.poster import MAY_PASS
from bot.engine.tokens import bare
from bot.errors import InputError, UsageError
from bot.features.posts.rules import POST_CHANNEL
from bot.features.servers.chat.controls import ChannelSetting, MenuSetting
from bot.features.servers.chat.page import Control, Note
from bot.features.servers.rules.settings import Changes, ServerSettings
from bot.features.servers.service.settings import Overview
from bot.features.shares.chat.places import check_threads_under
from bot.features.shares.rules import RESULTS, RESULTS_CHANNEL, Results, are_redirected
from bot.locales import N_, _, language
from bot.locales.catalogues import catalogue
from bot.runtime.delivery import Problem, RefusedError

_RESULTS_SPELLINGS = {
    Results.OFF: ["off", "here", "none"],
    Results.CHANNEL: ["channel"],
    Results.THREAD: ["thread"],
    Results.MESSAGE: ["message", "summary"],
}


class ResultsArguments(commands.FlagConverter):
    """By prefix these look like "thread", "#results", "message #results" or "off"."""

    where: Literal["channel", "thread", "message", "off"] | None = commands.flag(
        default=None,
        description=N_(
            "Where shared results go: a channel, a thread under the day's post, one message a "
            "day, or off"
        ),
    )
    channel: ChannelOrNone = commands.flag(
        default=None,
        description=N_(
            "The channel for shared results, whether posted one by one or in one message a day"
        ),
    )

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        self, (first, _space, rest) = cls(), argument.strip().partition(" ")
        word = "" if first.startswith("#") else bare(first).lower()
        where: Any = next((key for key, each in _RESULTS_SPELLINGS.items() if word in each), None)
        place = (rest if where else argument).strip()
        self.where = where
        self.channel = await ChannelConverter().convert(ctx, place) if place else None
        return self

    def changes(self) -> Changes:
        where = Results(self.where or Results.CHANNEL)
        if where is Results.CHANNEL and self.channel is None:
            raise UsageError(_("Name a channel, or say `thread`, `message` or `off`."))
        if self.channel and where in (Results.OFF, Results.THREAD):
            typed = catalogue(language()).name(where)
            raise UsageError(_("`{where}` takes no channel. Try again without one.", where=typed))
        if isinstance(self.channel, discord.ForumChannel):
            raise InputError(
                _("A forum will not work for this. Choose a text channel or a thread.")
            )
        return RESULTS.to(where) | RESULTS_CHANNEL.to(self.channel.id if self.channel else None)


class ResultsSetting(MenuSetting[Results]):
    setting = RESULTS
    position = 60

    @hybrid(
        N_(
            "Send shared results to a channel, to a thread under the day's post, or into one "
            "message"
        ),
        "channel|thread|message|off [channel]",
        "{channel}",
        "where:thread",
    )
    async def results(self, ctx: Context, *, arguments: ResultsArguments) -> None:
        await self.page.save(ctx, arguments.changes())

    def options(self) -> dict[str, str]:
        return {
            Results.OFF: _("Shares: where the player is"),
            Results.CHANNEL: _("Shares: in a channel"),
            Results.THREAD: _("Shares: in a thread"),
            Results.MESSAGE: _("Shares: in one message"),
        }

    def changes_for(self, interaction: discord.Interaction, choice: str) -> Changes:
        changes = super().changes_for(interaction, choice)
        # The other choices need no channel, and an admin cannot clear the channel's menu.
        return changes if choice == Results.CHANNEL else changes | RESULTS_CHANNEL.to(None)

    async def notes(self, guild: discord.Guild, overview: Overview) -> list[Note]:
        settings = overview.settings
        if settings[RESULTS] is Results.OFF:
            return []
        if not are_redirected(settings):
            if settings[RESULTS] is Results.CHANNEL:
                return [
                    _(
                        "⚠️ Choose a channel for shared results. "
                        "Until then, each is posted where its player presses Share."
                    )
                ]
            return [
                _(
                    "⚠️ Until there is a daily post, each result is posted where its player presses "
                    "Share."
                )
            ]
        channel_id = settings[RESULTS_CHANNEL] or settings[POST_CHANNEL]
        try:
            with suppress(*MAY_PASS):
                place = (
                    await writable(self.bot.poster, guild.id, channel_id) if channel_id else None
                )
                if settings[RESULTS] is Results.THREAD and isinstance(place, discord.TextChannel):
                    check_threads_under(place)
        except RefusedError as refusal:
            return [
                _destination_line(settings),
                f"⚠️ {_explain(refusal.problem, f'<#{channel_id}>')}",
                Missing(NEEDED_FOR.get(refusal.problem, [])),
            ]
        return [_destination_line(settings)]


class ResultsChannelSetting(ChannelSetting):
    setting = RESULTS_CHANNEL
    position = 60
    placeholder = N_("The channel for shared results")
    log_set = N_("{admin} set the channel for shared results to {value}")
    log_cleared = N_("{admin} removed the channel for shared results")

    async def controls(self, guild: discord.Guild, settings: ServerSettings) -> list[Control]:
        takes_a_channel = settings[RESULTS] in (Results.CHANNEL, Results.MESSAGE)
        return await super().controls(guild, settings) if takes_a_channel else []


def _destination_line(settings: ServerSettings) -> str:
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
            return _("The channel for shared results has been deleted. Choose another.")
        case Problem.THREAD_LOCKED:
            return _(
                "I cannot post shared results in {channel}, which is locked. "
                "Unlock it, or choose another.",
                channel=channel,
            )
        case Problem.CANNOT_START_THREAD:
            return _(
                "To post shared results, I need Create Public Threads and Read Message History "
                "in {channel}.",
                channel=channel,
            )
        case Problem.CANNOT_SEND_IN_THREADS:
            return _(
                "To post shared results, I need Send Messages in Threads in {channel}.",
                channel=channel,
            )
    return _(
        "To post shared results, I need View Channel and Send Messages in {channel}.",
        channel=channel,
    )
