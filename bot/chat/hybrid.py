"""Declaring a command that works by slash and by prefix."""

from collections.abc import Callable, Coroutine
from typing import Any, cast

from discord import app_commands
from discord.ext import commands

Callback = Callable[..., Coroutine[Any, Any, None]]
Command = commands.HybridCommand[Any, ..., None]
Group = commands.HybridGroup[Any, ..., None]


def hybrid(
    usage: str = "",
    example: str = "",
    slash_example: str = "",
    group: Group | None = None,
    **options: Any,
) -> Callable[[Callback], Command]:
    """`commands.hybrid_command`, with what to show when the arguments are wrong.

    It also has a type that mypy can follow, which discord.py's decorator has not.
    """
    examples = {"example": example, "slash_example": slash_example}
    declare: Any = group.command if group else commands.hybrid_command
    return cast(Callable[[Callback], Command], declare(usage=usage, extras=examples, **options))


def hybrid_group(usage: str, example: str) -> Callable[[Callback], Group]:
    return commands.hybrid_group(usage=usage, extras={"example": example}, case_insensitive=True)


def servers_only(callback: Callback) -> Callback:
    """Offers a slash command only in servers that the bot has joined."""
    # Each False is needed: what is left unsaid is taken from the tree, which allows everything.
    installs = app_commands.allowed_installs(guilds=True, users=False)
    contexts = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    return installs(contexts(callback))
