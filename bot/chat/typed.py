"""Commands as phones and people really type them, and correct them."""

import re
from collections.abc import Sequence
from typing import Any

import discord
from cachetools import TTLCache
from discord.ext import commands

from bot.engine.tokens import plain_text
from bot.runtime.clock import MINUTE

CORRECTABLE_FOR = 2 * MINUTE
_MESSAGES_REMEMBERED = 20_000
_UNSEEN = "\u200b\u200e\u200f\u2060\ufeff\u2066\u2068\u2069 \n"
_FIRST_WORD = re.compile(r"\s*(\S+)(.*)", re.DOTALL)


def tidied(content: str, prefixes: Sequence[str], bot: commands.GroupMixin[Any]) -> str:
    """Rewrites a command in the form that discord.py reads. Other text is returned as it is.

    A phone capitalises the prefix and adds a full stop, and a careful player adds spoiler bars.
    """
    text = content.strip(_UNSEEN)
    for candidate in (text, text.removeprefix("||").removesuffix("||").strip()):
        for prefix in prefixes:
            if candidate.lower() == prefix.lower().strip() and prefix.startswith("<@"):
                return f"{prefix}help"  # A mention by itself asks what the bot does.
            if candidate[: len(prefix)].lower() == prefix.lower():
                command, rest = _command_in(candidate[len(prefix) :], bot)
                if command:
                    return f"{prefix}{command.qualified_name}{_arguments(command, rest)}"
    return content


def _command_in(
    text: str, group: commands.GroupMixin[Any]
) -> tuple[commands.Command[Any, ..., Any] | None, str]:
    """Returns the command or subcommand that the text begins with, and the text after its name."""
    if not (found := _FIRST_WORD.match(text)):
        return None, text
    name = plain_text(found[1]).lower().rstrip(".,:;!?… ")
    command = group.all_commands.get(name)
    if isinstance(command, commands.Group):
        subcommand, rest = _command_in(found[2], command)
        if subcommand:
            return subcommand, rest
    return command, found[2]


def _arguments(command: commands.Command[Any, ..., Any], rest: str) -> str:
    if command.extras.get("is_verbatim"):
        return rest
    takes_text = any(
        each.required or each.kind is each.KEYWORD_ONLY for each in command.clean_params.values()
    )
    if not takes_text and not any(map(str.isalnum, plain_text(rest))):
        return ""  # An emoji can name a role, but after `daily` it is only decoration.
    return rest.removesuffix(".")


class Corrections:
    """Remembers what each recent message has run, so that no version of it runs twice."""

    def __init__(self) -> None:
        self._run: TTLCache[tuple[int, str], bool] = TTLCache(
            _MESSAGES_REMEMBERED, 2 * CORRECTABLE_FOR
        )

    def is_new(self, message: discord.Message) -> bool:
        """Says whether this version of a command has yet to run, and notes that it now will."""
        key = message.id, " ".join(message.content.lower().split())
        is_new = key not in self._run
        self._run[key] = True
        return is_new


def is_correction(message: discord.Message) -> bool:
    """Discord also reports a link's preview or a pin as an edit, but gives those no time."""
    if message.edited_at is None:
        return False
    is_soon = (discord.utils.utcnow() - message.created_at).total_seconds() <= CORRECTABLE_FOR
    return is_soon and not message.author.bot
