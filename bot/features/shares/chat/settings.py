"""`settings results`, which says where Shares go."""

from typing import Any, Literal, Self

import discord
from discord.ext import commands

from bot.chat.commands import hybrid
from bot.chat.converters import ChannelConverter, ChannelOrNone
from bot.chat.origin import Context
from bot.engine.tokens import bare
from bot.errors import InputError, UsageError
from bot.features.servers.chat.controls import (
    ChannelSetting,
    MenuSetting,
)
from bot.features.servers.chat.page import Control
from bot.features.servers.rules.settings import (
    Changes,
    ServerSettings,
)
from bot.features.servers.service.settings import Overview
from bot.features.shares.chat.notes import share_notes
from bot.features.shares.rules import RESULTS, RESULTS_CHANNEL, Results
from bot.locales import N_, _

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
        description=N_("A channel, a thread under the day's post, one message a day, or off"),
    )
    channel: ChannelOrNone = commands.flag(
        default=None, description=N_("The channel for them, or for the one message")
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
            raise UsageError(_("`{where}` takes no channel.", where=where))
        if isinstance(self.channel, discord.ForumChannel):
            raise InputError(_("A forum takes no messages. Choose a text channel or a thread."))
        return RESULTS.to(where) | RESULTS_CHANNEL.to(self.channel.id if self.channel else None)


class ResultsSetting(MenuSetting[Results]):
    setting = RESULTS
    position = 60

    @hybrid(
        N_("Send Shares to a channel, to a thread under the post, or into one message"),
        "channel|thread|message|off [channel]",
        "#results",
        "where:thread",
    )
    async def results(self, ctx: Context, *, arguments: ResultsArguments) -> None:
        await self.page.save(ctx, arguments.changes())

    def options(self) -> dict[str, str]:
        return {
            Results.OFF: _("Shares: where pressed"),
            Results.CHANNEL: _("Shares: in a channel"),
            Results.THREAD: _("Shares: in a thread"),
            Results.MESSAGE: _("Shares: in one message"),
        }

    def changes_for(self, interaction: discord.Interaction, choice: str) -> Changes:
        changes = super().changes_for(interaction, choice)
        # The other choices need no channel, and an admin cannot clear the channel's menu.
        return changes if choice == Results.CHANNEL else changes | RESULTS_CHANNEL.to(None)

    async def notes(self, guild: discord.Guild, overview: Overview) -> list[str]:
        return await share_notes(self.bot, guild, overview.settings)


class ResultsChannelSetting(ChannelSetting):
    setting = RESULTS_CHANNEL
    position = 60
    placeholder = N_("The channel for Shares")

    async def controls(self, guild: discord.Guild, settings: ServerSettings) -> list[Control]:
        takes_a_channel = settings[RESULTS] in (Results.CHANNEL, Results.MESSAGE)
        return await super().controls(guild, settings) if takes_a_channel else []

    def log_line(self, admin: str, value: int | None) -> str:
        if value:
            return _("{admin} sent Shares to {channel}", admin=admin, channel=self.format(value))
        return _("{admin} removed the channel for Shares", admin=admin)
