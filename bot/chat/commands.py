"""Declaring a command that works by slash and by prefix, and who may use it."""

from collections.abc import Callable, Coroutine
from typing import Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.origin import Context, server_of
from bot.locales import _
from bot.runtime.clock import MINUTE

GRANT_LASTS = 15 * MINUTE

Cog = commands.Cog
Callback = Callable[..., Coroutine[Any, Any, None]]
Command = commands.HybridCommand[Any, ..., None]
Group = commands.HybridGroup[Any, ..., None]


def hybrid(
    description: str,
    usage: str = "",
    example: str = "",
    slash_example: str = "",
    group: Group | None = None,
    takes_a_choice: bool = False,
    ignores_other_text: bool = False,
    **options: Any,
) -> Callable[[Callback], Command]:
    """`commands.hybrid_command`, with what to show when the arguments are wrong.

    - An example may hold `{fields}`, which `typed/usage.py` fills in the reader's language.
    - `takes_a_choice` strips the punctuation around a typed number or switch.
    - With `ignores_other_text`, a typed command whose arguments cannot be read gets no answer.
    """
    extras = {"example": example, "slash_example": slash_example, "takes_a_choice": takes_a_choice}
    extras["ignores_other_text"] = ignores_other_text
    declare: Any = group.command if group else commands.hybrid_command
    decorator = declare(
        description=description, usage=usage, extras=extras, ignore_extra=False, **options
    )
    return cast(Callable[[Callback], Command], decorator)


def hybrid_group(description: str, usage: str, example: str) -> Callable[[Callback], Group]:
    return commands.hybrid_group(
        description=description, usage=usage, extras={"example": example}, case_insensitive=True
    )


def servers_only(callback: Callback) -> Callback:
    """Offers a slash command only in servers that the bot has joined."""
    # Each False is needed: an omitted option is taken from the tree, which allows everything.
    installs = app_commands.allowed_installs(guilds=True, users=False)
    contexts = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    return installs(contexts(callback))


class AdminCog(commands.Cog):
    def cog_check(self, ctx: Context) -> bool:
        """Checks every command here, which a check on their group would not.

        Discord has checked a slash command already, and an admin may have allowed a moderator.
        """
        server_of(ctx)
        if not ctx.permissions.manage_guild:
            if ctx.interaction is None:
                raise commands.CheckFailure(_("You need the Manage Server permission for that."))
            ctx.bot.grants[ctx.interaction.id] = ctx.author.id
        return True


def require_admin(interaction: discord.Interaction[Any]) -> None:
    """Checks a button, a menu or a form on the answer to an admin's command.

    Discord does not apply a command's permissions to those. So a moderator may use only the answer
    to a command of their own, and not for long, since their grant may have been taken back.
    """
    if interaction.permissions.manage_guild:
        return
    command = interaction.message.interaction_metadata if interaction.message else None
    if not (
        command
        and interaction.client.grants.get(command.id) == interaction.user.id
        and (discord.utils.utcnow() - command.created_at).total_seconds() < GRANT_LASTS
    ):
        raise commands.CheckFailure(
            _(
                "You need the Manage Server permission for that. "
                "If you are allowed to use the slash command, run it again."
            )
        )
