"""Declaring a command that works by slash and by prefix."""

from collections.abc import Callable, Coroutine
from typing import Any

from discord.ext import commands

Callback = Callable[..., Coroutine[Any, Any, None]]
Command = commands.HybridCommand[Any, ..., None]


def hybrid(
    usage: str = "", example: str = "", slash_example: str = "", **options: Any
) -> Callable[[Callback], Command]:
    """`commands.hybrid_command`, with what to show when the arguments are wrong.

    It also has a type that mypy can follow, which discord.py's decorator has not.
    """
    examples = {"example": example, "slash_example": slash_example}
    return commands.hybrid_command(usage=usage, extras=examples, **options)
