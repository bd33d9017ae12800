"""Reading which puzzle someone asks for."""

import re
from typing import Annotated, Self

import discord
from discord import AppCommandOptionType, app_commands
from discord.ext import commands

from bot.chat.markup import code
from bot.chat.origin import Context
from bot.engine.tokens import bare, split_words
from bot.errors import UsageError
from bot.locales import N_, _


class PracticeArguments(commands.FlagConverter):
    """Practice options, which by prefix look like "5", "5 4", "par 6" or "5 letters par:4"."""

    length: int | None = commands.flag(default=None, description=N_("3 to 6 letters"))
    par: int | None = commands.flag(
        default=None, description=N_("The fewest steps: more is harder")
    )

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        form = r"(?:(?:length )?(\d{1,3})\b(?: letters?)?)? ?(?:(?:par )?(\d{1,3}))?"
        numbers, self = re.fullmatch(form, " ".join(split_words(argument))), cls()
        if numbers is None:
            raise UsageError(_("I expected a length and a par, not {text}.", text=code(argument)))
        self.length = int(numbers[1]) if numbers[1] else None
        self.par = int(numbers[2]) if numbers[2] else None
        return self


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
