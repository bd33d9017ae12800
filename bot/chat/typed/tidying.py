"""Commands as phones and people really type them."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import count
from typing import Any

from discord import AppCommandOptionType, app_commands
from discord.ext import commands

from bot.engine.tokens import bare, plain_text
from bot.engine.words import unaccented
from bot.locales.catalogues import ENGLISH, KEYWORDS, Catalogue

_UNSEEN = "\u200b\u200e\u200f\u2060\ufeff\u2066\u2068\u2069 \n"
_WRAPPED = re.compile(r"(\|\||\*{1,3}|__)(.+?)\1?", re.DOTALL)
_NAME = re.compile(r"\s*([^\s:,|]+)[:,]?(.*)", re.DOTALL)
_BEFORE_A_NUMBER = re.compile(r"\s*[^\W\d_]+(?=#?\d)")

Command = commands.Command[Any, ..., Any]


def tidied(
    content: str, prefixes: Sequence[str], bot: commands.GroupMixin[Any], names: Catalogue
) -> str:
    """Rewrites a command in the form that discord.py reads. Other text is returned as it is.

    A phone capitalises the prefix and adds a full stop, and a careful player adds spoiler bars.
    A command may also go by its name in the server's language.
    """
    text = content.strip(_UNSEEN)
    wrapped = _WRAPPED.fullmatch(text)
    for candidate in [text, wrapped[2].strip()] if wrapped else [text]:
        for prefix in prefixes:
            if prefix.startswith("<@") and candidate == prefix.strip():
                return f"{prefix}help"  # A mention by itself asks what the bot does.
            if _folded(candidate[: len(prefix)]) == _folded(prefix):
                command, rest = _command_in(candidate[len(prefix) :], bot, names)
                if command:
                    rest = _arguments(command, _in_english(command, rest, names))
                    return f"{prefix}{command.qualified_name} {rest}".rstrip()
    return content


def command_named(text: str, bot: commands.GroupMixin[Any], names: Catalogue) -> Command | None:
    command, rest = _command_in(text, bot, names)
    return None if rest else command


def _key(name: str) -> str:
    return unaccented(name).replace("-", "")


def _in_english(command: Command, rest: str, names: Catalogue) -> str:
    """Turns the translated names of a command's choices and switches back into English."""
    options = _options_of(command)
    if names is ENGLISH or not options:
        return rest
    # Where two have one translation, as "enabled" and "on" may, the later one is meant.
    keywords = [each.display_name for each in options if each.type is AppCommandOptionType.boolean]
    keywords += KEYWORDS if re.search(r"\b(none|off)\b", command.usage or "") else ()
    keywords += [str(choice.value) for option in options for choice in option.choices]
    bare_words = {_key(names.name(each)): each for each in keywords}
    labels = {_key(names.name(each.display_name)): each.display_name for each in options}
    # The first words may be the puzzle's own, whatever else they mean.
    texts = [each for each in options if each.type is AppCommandOptionType.string]
    own_words = sum(each.required and not each.choices for each in texts)
    places = count()

    def swap(word: re.Match[str]) -> str:
        known = labels if word[2] else bare_words
        if next(places) < own_words and not word[2]:
            return word[0]
        return known.pop(_key(word[1]), word[1]) + word[2]

    return re.sub(r"(?<![\w@#])([^\W\d_][\w-]*)(:?)", swap, rest)


def _folded(prefix: str) -> str:
    """Keeps accents, since prefixes that differ in one may belong to different bots."""
    return unicodedata.normalize("NFKC", prefix).lower()


def _command_in(
    text: str, group: commands.GroupMixin[Any], names: Catalogue
) -> tuple[Command | None, str]:
    """Returns the command or subcommand that the text begins with, and the text after its name."""
    if joined := _BEFORE_A_NUMBER.match(text):  # As in "daily12".
        command, _rest = _command_in(joined[0], group, names)
        if command and _takes_a_number(command):
            return command, text[joined.end() :].strip()
    name, rest = _split_name(text)
    known = group.all_commands
    if names is not ENGLISH and name not in known:
        known = {_key(names.name(each.name)): each for each in group.commands} | known
        name = _key(name)
    if name not in known:  # It may be typed as two words, as in "give up".
        second, rest = _split_name(rest)
        name += second
    command = known.get(name)
    if isinstance(command, commands.Group):
        subcommand, after_subcommand = _command_in(rest, command, names)
        if subcommand:
            return subcommand, after_subcommand
    return command, rest


def _takes_a_number(command: Command) -> bool:
    return any(each.type is AppCommandOptionType.integer for each in _options_of(command))


def _options_of(command: Command) -> list[app_commands.Parameter]:
    slash = getattr(command, "app_command", None)
    return slash.parameters if isinstance(slash, app_commands.Command) else []


def _split_name(text: str) -> tuple[str, str]:
    if not (found := _NAME.match(text)):
        return "", text
    name = plain_text(found[1]).lower().rstrip(".;!?… ")
    return re.sub(r"(?<=\w)-", "", name), found[2].strip()


def _arguments(command: Command, rest: str) -> str:
    takes_text = any(
        each.required or each.kind is each.KEYWORD_ONLY for each in command.clean_params.values()
    )
    if not takes_text and not bare(rest):
        return ""  # An emoji can name a role, but after `daily` it is only decoration.
    if command.extras.get("takes_a_choice"):
        return bare(rest) or rest
    return rest
