"""`settings relay`."""

from contextlib import suppress
from typing import Self

import discord
from discord.ext import commands

from bot.chat.channels import writable
from bot.chat.commands import hybrid
from bot.chat.converters import ChannelConverter, ChannelOrNone
from bot.chat.origin import Context
from bot.chat.permissions import NEEDED_FOR, Missing, named
from bot.chat.poster import MAY_PASS
from bot.engine.tokens import bare
from bot.errors import InputError, UsageError
from bot.features.relay.rules.relay import RELAY_CHANNEL
from bot.features.servers.chat.controls import ChannelSetting
from bot.features.servers.chat.page import Note
from bot.features.servers.service.settings import Overview
from bot.locales import N_, _
from bot.runtime.delivery import RefusedError

_WANTED = ("add_reactions", "read_message_history", "attach_files")


class RelayArguments(commands.FlagConverter):
    """By prefix these look like "#relay" or "off"."""

    channel: ChannelOrNone = commands.flag(
        default=None, description=N_("The channel in which people take turns")
    )
    off: bool = commands.flag(
        default=False, description=N_("Stop the relay. Its progress is saved")
    )

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        self, text = cls(), argument.strip()
        self.off = not text.startswith("#") and bare(text).lower() in ("off", "none")
        self.channel = None if self.off or not text else await ChannelConverter().convert(ctx, text)
        return self


class RelaySetting(ChannelSetting):
    setting = RELAY_CHANNEL
    row = N_("Relay: {value}")
    placeholder = N_("Choose a channel for the relay")

    @hybrid(
        N_("Choose the channel for the relay, where everyone takes turns on one ladder"),
        "[channel|off]",
        "{channel}",
        "channel:{channel}",
    )
    async def relay(self, ctx: Context, *, arguments: RelayArguments) -> None:
        channel = arguments.channel
        if bool(channel) == arguments.off:
            raise UsageError(_("Name a channel, or say `off`."))
        if isinstance(channel, discord.ForumChannel):
            raise InputError(
                _("A forum will not work for this. Choose a text channel or a thread.")
            )
        await self.page.save(ctx, RELAY_CHANNEL.to(channel.id if channel else None))

    async def notes(self, guild: discord.Guild, overview: Overview) -> list[Note]:
        if (channel_id := overview.settings[RELAY_CHANNEL]) is None:
            return []
        notes: list[Note] = []
        with suppress(*MAY_PASS):
            notes += await self._permission_notes(guild, channel_id)
        if not self.bot.intents.message_content:
            notes.append(
                _("⚠️ I cannot read messages, so players must take their turns with `/relay word`.")
            )
        return notes

    async def _permission_notes(self, guild: discord.Guild, channel_id: int) -> list[Note]:
        try:
            place = await writable(self.bot.poster, guild.id, channel_id)
        except RefusedError as refusal:
            if not (needed := NEEDED_FOR.get(refusal.problem)):
                return [_("⚠️ The relay's channel is gone. Choose another.")]
            return [
                _(
                    "⚠️ The relay cannot run until I have {permission} there.",
                    permission=named(needed),
                ),
                Missing(needed),
            ]
        granted = place.permissions_for(guild.me)
        if missing := [each for each in _WANTED if not getattr(granted, each)]:
            return [
                _(
                    "⚠️ The relay works better if I have {permissions} there, for its reactions and "
                    "pictures.",
                    permissions=named(missing),
                ),
                Missing(missing),
            ]
        return []
