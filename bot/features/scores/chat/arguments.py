"""Reading which results or day a moderator means, and why."""

import re
from typing import Annotated, Self

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.converters import names_someone
from bot.chat.markup import code
from bot.chat.origin import Context
from bot.chat.typed.dates import names_a_unit_of_time, relative_dates_in_english
from bot.engine.tokens import bare
from bot.errors import UsageError
from bot.locales import N_, _

REASON_HELP = N_("Why, for the log")

_RANGE = re.compile(
    r"(?:(?:for|from|puzzles?|daily|days?|number)[: ]+)*"
    r"(?:today|#?(?P<first>\d{1,9})(?: ?(?:[-–—]|\.\.|to:?|through) ?#?(?P<last>\d{1,9}))?)"
    r"(?:[.,:!]|$| )",
    re.I,
)
# Text with any of this may name puzzles or a length of time, so it must not pass for a reason.
_NOT_A_REASON = re.compile(
    r"\d|^\W*(all|everything|last|to|one|two|three|until|till)\b"
    r"|\b(\w*days?|tomorrow|tonight)\b",
    re.I,
)


class CorrectionArguments(commands.FlagConverter):
    """By prefix these look like "12", "3-7 used a solver" or "used a solver"."""

    number: int | None = commands.flag(
        default=None,
        description=N_(
            "The puzzle's number. If left out, void uses today's and restore undoes the last void"
        ),
    )
    to: int | None = commands.flag(default=None, description=N_("The last number of a range"))
    reason: str = commands.flag(default="", description=REASON_HELP)

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        first, space, others = (text := argument.strip()).partition(" ")
        self, found = cls(), _RANGE.match(relative_dates_in_english(first) + space + others)
        rest = found.string[found.end() :] if found else text
        await _refuse_another_person(ctx, rest)
        if _may_be_a_time(_unlabelled(rest)):
            raise UsageError(
                _(
                    "{text} is not the number of a puzzle, or a range such as 3-7. "
                    "If it is a reason, put `reason:` before it.",
                    text=code(text),
                )
            )
        self.number = int(found["first"]) if found and found["first"] else None
        self.to = int(found["last"]) if found and found["last"] else None
        self.reason = _without_label(rest)
        return self


class DayArguments(commands.FlagConverter):
    """By prefix this looks like "12", "puzzle 12" or "today"."""

    number: int | None = commands.flag(
        default=None, description=N_("The puzzle's number. Leave it out for today's")
    )

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        self, found = cls(), _RANGE.fullmatch(relative_dates_in_english(bare(argument)))
        if not found or found["last"] or "-" in argument:
            raise UsageError(_("{text} is not the number of a puzzle.", text=code(argument)))
        self.number = int(found["first"]) if found["first"] else None
        return self


class _Reason(commands.Converter[str], app_commands.Transformer):
    """The reason for a ban, or for ending one."""

    async def convert(self, ctx: Context, argument: str) -> str:
        await _refuse_another_person(ctx, argument)
        if _may_be_a_time(_unlabelled(argument)):
            raise UsageError(
                _(
                    "I did nothing, because a ban has no time limit: it lasts until you end it. "
                    "If {text} is a reason, put `reason:` before it.",
                    text=code(argument),
                )
            )
        return _without_label(argument)

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return value


Reason = Annotated[str, _Reason]


async def _refuse_another_person(ctx: Context, text: str) -> None:
    if await names_someone(ctx, _unlabelled(text)):
        raise UsageError(
            _(
                "Name one person only. If {text} is a reason, put `reason:` before it.",
                text=code(text.strip()),
            )
        )


def _may_be_a_time(text: str) -> bool:
    return names_a_unit_of_time(text) or bool(_NOT_A_REASON.search(relative_dates_in_english(text)))


def _unlabelled(text: str) -> str:
    """The part before any `reason:`."""
    return re.split(r"(?i)reason:", text)[0]


def _without_label(text: str) -> str:
    return re.sub(r"(?i)^reason:", "", text.strip()).strip()
