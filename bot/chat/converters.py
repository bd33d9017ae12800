"""Values that Discord offers a picker for by slash, and that people type freely by prefix."""

import re
from contextlib import suppress
from typing import Annotated, TypeVar

import discord
from discord import AppCommandOptionType, app_commands
from discord.ext import commands

from bot.chat.channels import TAKE_POSTS, Place
from bot.chat.internals import next_typed_word
from bot.chat.origin import Context, server_of
from bot.db.session import LARGEST_ID
from bot.engine.tokens import bare
from bot.errors import InputError, UsageError
from bot.locales import _

T = TypeVar("T")


async def _look_up(converter: commands.Converter[T], ctx: Context, name: str) -> T:
    """A name may really end in a full stop, so it is tried as typed first."""
    try:
        return await converter.convert(ctx, name)
    except commands.BadArgument:
        if (shorter := name.rstrip(".!?")) in ("", name):
            raise
        return await converter.convert(ctx, shorter)


class ChannelConverter(commands.Converter[Place], app_commands.Transformer):
    type = property(lambda self: AppCommandOptionType.channel)
    channel_types = property(lambda self: [*TAKE_POSTS])

    async def convert(self, ctx: Context, argument: str) -> Place:
        guild = server_of(ctx)
        if found := re.fullmatch(r"(?:<#|https://\S+/channels/\d+/)?(\d{15,19})>?[.!?]?", argument):
            return await _place(guild, min(int(found[1]), LARGEST_ID))
        # "#general" stays plain text when it is typed without picking it from Discord's list.
        name = argument.lstrip("#").lower()
        places = [each for each in [*guild.channels, *guild.threads] if isinstance(each, Place)]
        for wanted in (name, name.rstrip(".!?")):
            if named := [each for each in places if each.name.lower() == wanted]:
                return named[0]
        raise commands.ChannelNotFound(name)

    async def transform(
        self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /
    ) -> Place:
        assert interaction.guild
        return await _place(interaction.guild, value.id)


async def _place(guild: discord.Guild, channel_id: int) -> Place:
    with suppress(discord.NotFound, discord.Forbidden, discord.InvalidData):
        # An archived thread is not in the cache.
        place = guild.get_channel_or_thread(channel_id) or await guild.fetch_channel(channel_id)
        if isinstance(place, Place):
            return place
    raise InputError(_("I cannot see that channel, or it is not a text channel, thread or forum."))


class RoleConverter(commands.Converter[discord.Role | None], app_commands.Transformer):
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
        if not wanted:
            raise commands.MemberNotFound(argument)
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
        # A name may have a space in it, and its second word must not pass for the next argument.
        if word := next_typed_word(ctx):
            longer = f"{argument.removeprefix('@')} {word}"
            if await server_of(ctx).query_members(longer, limit=1, cache=False):
                raise UsageError(_("Mention them, or put their whole name in quotes."))
        return (await _Member().convert(ctx, argument)).id

    async def transform(
        self, interaction: discord.Interaction, value: discord.User | discord.Member, /
    ) -> int:
        return value.id


async def names_someone(ctx: Context, text: str) -> bool:
    """Whether the text has a mention or an ID in it, or a member's name first or second."""
    if re.search(r"(?<!\w)@\S|\d{15}", text):
        return True
    words = re.sub(r"^\W*", "", text).replace(",", " ").split()
    # The first word may only join the name on, as "and" does in any language.
    for rest in filter(None, [words, words[1:]]):
        found = await server_of(ctx).query_members(rest[0].rstrip(".!?"), limit=100, cache=False)
        names = {name for each in found for name in (each.name, each.display_name)}
        if any(re.match(rf"(?i){re.escape(name)}(?!\w)", " ".join(rest)) for name in names):
            return True
    return False


UserId = Annotated[int, _UserId]
Member = Annotated[discord.Member, _Member]
MemberOrNone = Annotated[discord.Member | None, _Member]
Channel = Annotated[Place, ChannelConverter]
ChannelOrNone = Annotated[Place | None, ChannelConverter]
RoleOrNone = Annotated[discord.Role | None, RoleConverter]
