"""Reading which puzzle someone asks for."""

import re
from typing import Annotated, Self

import discord
from discord import AppCommandOptionType, app_commands
from discord.ext import commands

from bot.chat.markup import code
from bot.chat.origin import Context
from bot.engine.tokens import bare, one_word, split_words
from bot.errors import UsageError
from bot.locales import N_, _

START_HELP, END_HELP = N_("Your own start word"), N_("Your own target word")

_CLUES = r"(?:with )?(?:clues?|clued)(?: (?:true|yes|on))?"
_SHAPE = r"(?:(?:length )?(?P<length>\d{1,3})\b(?: letters?)?)? ?(?:(?:par )?(?P<par>\d{1,3}))?"
_PAIR = r"(?:from |start )?(?P<start>[^\s\d]+) (?:to |into |end )?(?!to$)(?P<end>[^\s\d]+)"


class PairArguments(commands.FlagConverter):
    """Two words or none, which by prefix look like "snow melt" or "from snow to melt"."""

    start: str | None = commands.flag(default=None, description=START_HELP)
    end: str | None = commands.flag(default=None, description=END_HELP)

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        words, self = re.fullmatch(f"(?:{_PAIR})?", " ".join(split_words(argument))), cls()
        if words is None:
            raise UsageError(_("I expected two words or none, not {text}.", text=code(argument)))
        self.start, self.end = words["start"], words["end"]
        return self


class PracticeArguments(commands.FlagConverter):
    """By prefix these look like "5 4", "par 6", "5 letters par:4", "snow melt" or "clues"."""

    length: int | None = commands.flag(default=None, description=N_("3 to 6 letters"))
    par: int | None = commands.flag(
        default=None, description=N_("Steps in the shortest ladder. A higher par is harder")
    )
    start: str | None = commands.flag(default=None, description=START_HELP)
    end: str | None = commands.flag(default=None, description=END_HELP)
    clues: bool = commands.flag(
        default=False, description=N_("Show a model-written clue for each word")
    )

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        text, self = " ".join(split_words(argument)), cls()
        forms = [
            rf"(?:(?P<before>{_CLUES})\b ?)?{each}(?: (?P<after>{_CLUES}))?"
            for each in (_SHAPE, _PAIR)
        ]
        found = re.fullmatch(forms[0], text) or re.fullmatch(forms[1], text)
        if found is None:
            raise UsageError(
                _(
                    "I did not understand {text}. Give a length and a par, two words, or `clues`.",
                    text=code(argument),
                )
            )
        given = {name: value for name, value in found.groupdict().items() if value}
        self.length = int(given["length"]) if "length" in given else None
        self.par = int(given["par"]) if "par" in given else None
        self.start, self.end = given.get("start"), given.get("end")
        self.clues = "before" in given or "after" in given
        return self


def pair_from(start: str | None, end: str | None) -> tuple[str, str] | None:
    if start is None and end is None:
        return None
    if start is None or end is None:
        raise UsageError(_("Give both a start and an end, or neither."))
    return one_word(start, "start"), one_word(end, "end")


class _PuzzleNumber(commands.Converter[int], app_commands.Transformer):
    type = property(lambda self: AppCommandOptionType.integer)

    async def convert(self, ctx: Context, argument: str) -> int:
        if not re.fullmatch(r"\d{1,9}", number := bare(argument)) or "-" in argument:
            raise UsageError(_("{text} is not the number of a puzzle.", text=code(argument)))
        return int(number)

    async def transform(self, interaction: discord.Interaction, value: int, /) -> int:
        return value


PuzzleNumber = Annotated[int, _PuzzleNumber]
PuzzleNumberOrNone = Annotated[int | None, _PuzzleNumber]
