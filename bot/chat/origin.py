"""Who asked what, and where, whether by prefix or by interaction."""

from typing import Any

import discord
from discord.ext import commands

from bot.chat.internals import next_typed_word
from bot.chat.permissions import permits_sending
from bot.engine.words import ENGLISH
from bot.locales import _, set_language
from bot.locales.catalogues import language_for

Context = commands.Context[Any]
Source = Context | discord.Interaction


def interaction_of(source: Source) -> discord.Interaction | None:
    return source if isinstance(source, discord.Interaction) else source.interaction


def bot_of(source: Source) -> Any:
    return source.client if isinstance(source, discord.Interaction) else source.bot


def server_id_of(source: Source) -> int | None:
    """The server that the question was asked in, whether or not the bot has joined it."""
    return source.guild.id if source.guild else None


def user_of(source: Source) -> discord.abc.User:
    return source.user if isinstance(source, discord.Interaction) else source.author


def own_language(source: Source) -> str | None:
    """The language of the user's Discord, if the bot has it. Typed commands do not give it."""
    interaction = interaction_of(source)
    return language_for(interaction.locale.value) if interaction else None


def server_language(source: Source) -> str:
    return str(bot_of(source).language_in(server_id_of(source)))


async def set_language_for(source: Source) -> None:
    """Outside a server that the bot has joined, public answers are in the user's language too."""
    own = own_language(source)
    await set_language(own, server_language(source) if joined_server(source) else own or ENGLISH)


def action_of(source: Source) -> str:
    """Returns the command's name or the kind of button, never text that a user wrote."""
    if isinstance(source, commands.Context) and isinstance(source.command, commands.Group):
        subcommand = source.command.get_command(next_typed_word(source) or "")
        return (subcommand or source.command).qualified_name
    if source.command:
        return source.command.qualified_name
    interaction = interaction_of(source)
    return ":".join(custom_id_of(interaction).split(":")[:2]) if interaction else ""


def custom_id_of(interaction: discord.Interaction) -> str:
    return str(interaction.data.get("custom_id", "")) if interaction.data else ""


def can_attach(source: Source) -> bool:
    if interaction := interaction_of(source):
        return interaction.guild_id is None or interaction.app_permissions.attach_files
    return isinstance(source, commands.Context) and source.bot_permissions.attach_files


def is_direct_message(ctx: Context) -> bool:
    """Having no guild does not prove it, since a server may be missing from the cache."""
    return isinstance(ctx.channel, discord.DMChannel)


def is_private_message(interaction: discord.Interaction) -> bool:
    """Whether the pressed button is on a message that only its presser can see."""
    message = interaction.message
    return message is not None and (message.flags.ephemeral or interaction.context.dm_channel)


def is_forced_private(interaction: discord.Interaction) -> bool:
    """Whether Discord hides every answer from the channel, whatever the bot asks for."""
    if interaction.guild_id is None or joined_server(interaction):
        return False
    return not (interaction.is_guild_integration() or interaction.permissions.use_external_apps)


def can_reply_to(context: Context) -> bool:
    """Whether the bot may reply here. Check first: refused requests count towards a ban."""
    if context.bot.refusals.was_refused("send", context.channel.id):
        return False
    if isinstance(context.channel, discord.PartialMessageable):
        return True  # A channel that is not in the cache, so only trying can tell.
    return permits_sending(context.bot_permissions, context.channel)


def joined_server(source: Source) -> discord.Guild | None:
    """Returns the server, or None in a DM and where only the user has installed the app."""
    guild: discord.Guild | None = bot_of(source).get_guild(server_id_of(source) or 0)
    return guild


def server_of(source: Source) -> discord.Guild:
    if guild := joined_server(source):
        return guild
    raise commands.CheckFailure(_("That works only in a server that I have joined."))
