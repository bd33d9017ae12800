"""Values that Discord offers a picker for by slash, and that people type freely by prefix."""

import re
from typing import Annotated, TypeVar

import discord
from discord import AppCommandOptionType, app_commands
from discord.ext import commands

from bot.chat.origin import Context
from bot.engine.tokens import bare
from bot.errors import InputError, UsageError
from bot.locales import _

LARGEST_ID = 2**63 - 1
T = TypeVar("T")


async def _look_up(converter: commands.Converter[T], ctx: Context, name: str) -> T:
    """A name may really end in a full stop, so it is tried as typed first."""
    try:
        return await converter.convert(ctx, name)
    except commands.BadArgument:
        if (shorter := name.rstrip(".!?")) in ("", name):
            raise
        return await converter.convert(ctx, shorter)


class ChannelConverter(commands.Converter[discord.TextChannel], app_commands.Transformer):
    type = property(lambda self: AppCommandOptionType.channel)
    channel_types = property(lambda self: [discord.ChannelType.text, discord.ChannelType.news])

    async def convert(self, ctx: Context, argument: str) -> discord.TextChannel:
        # "#general" stays plain text when it is typed without picking it from Discord's list.
        return await _look_up(commands.TextChannelConverter(), ctx, argument.lstrip("#").lower())

    async def transform(
        self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /
    ) -> discord.TextChannel:
        if not isinstance(channel := value.resolve(), discord.TextChannel):
            raise InputError(_("I cannot see that channel, or it is not a text channel."))
        return channel


class _RoleOrNone(commands.Converter[discord.Role | None], app_commands.Transformer):
    type = property(lambda self: AppCommandOptionType.role)

    async def convert(self, ctx: Context, argument: str) -> discord.Role | None:
        if bare(argument).lower() in ("none", "off"):
            return None
        wanted = argument.lstrip("@").lower()
        roles = ctx.guild.roles if ctx.guild else []
        named = discord.utils.find(lambda role: role.name.lstrip("@").lower() == wanted, roles)
        return named or await _look_up(commands.RoleConverter(), ctx, argument)

    async def transform(
        self, interaction: discord.Interaction, value: discord.Role, /
    ) -> discord.Role:
        return value


class _Member(commands.Converter[discord.Member], app_commands.Transformer):
    type = property(lambda self: AppCommandOptionType.user)

    async def convert(self, ctx: Context, argument: str) -> discord.Member:
        if bare(argument).lower() == "me" and isinstance(ctx.author, discord.Member):
            return ctx.author
        mentions = re.findall(r"<@!?\d+>", argument)
        if len(mentions) > 1:
            raise UsageError(_("Name one person only."))
        wanted = mentions[0] if mentions else argument.removeprefix("@")
        return await _look_up(commands.MemberConverter(), ctx, wanted)

    async def transform(
        self, interaction: discord.Interaction, value: discord.User | discord.Member, /
    ) -> discord.Member:
        if not isinstance(value, discord.Member):
            raise InputError(_("They are not a member of this server."))
        return value


class _UserId(commands.Converter[int], app_commands.Transformer):
    """Reads a user's ID, even that of someone who has left the server."""

    type = property(lambda self: AppCommandOptionType.user)

    async def convert(self, ctx: Context, argument: str) -> int:
        if found := re.fullmatch(r"<@!?(\d{1,19})>|(\d{15,19})", argument):
            return min(int(found[1] or found[2]), LARGEST_ID)
        return (await _Member().convert(ctx, argument)).id

    async def transform(
        self, interaction: discord.Interaction, value: discord.User | discord.Member, /
    ) -> int:
        return value.id


UserId = Annotated[int, _UserId]
Member = Annotated[discord.Member, _Member]
MemberOrNone = Annotated[discord.Member | None, _Member]
Channel = Annotated[discord.TextChannel, ChannelConverter]
RoleOrNone = Annotated[discord.Role | None, _RoleOrNone]
