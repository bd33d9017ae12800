"""Commands' arguments: named options by slash, and by prefix one line of free text."""

import re
from typing import Annotated, Self

from discord.ext import commands

from bot.chat.converters import Channel, ChannelConverter, HourConverter
from bot.chat.origin import Context
from bot.core.settings import parse_hour
from bot.engine.limits import UPLOAD
from bot.engine.query import Query, parse_query, query_from
from bot.engine.tokens import split_words
from bot.errors import UsageError
from bot.wordfiles.options import ReadOptions

TIMEZONE_HELP = "A city or an IANA time zone, such as New York or Europe/Paris"
HOUR_HELP = "The hour, from 0 to 23, at which the puzzle changes"
CHANNEL_HELP = "Where to post the daily puzzle"


class SetupArguments(commands.FlagConverter):
    """By prefix they come in order and unnamed, and a city may have spaces in it."""

    channel: Channel = commands.flag(description=CHANNEL_HELP)
    timezone: str | None = commands.flag(default=None, description=TIMEZONE_HELP)
    hour: Annotated[int | None, HourConverter] = commands.flag(default=None, description=HOUR_HELP)

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        channel, *rest = argument.split()
        text, self = " ".join(rest), cls()
        hour = re.search(r"(?:^|[ ,])(?:at )?(\d[\d:.]*(?: ?[ap]m\b)?)(?=[ ,]|$)", text, re.I)
        self.channel = await ChannelConverter().convert(ctx, channel)
        self.timezone = (text.replace(hour[0], "", 1) if hour else text).strip(" ,") or None
        self.hour = parse_hour(hour[1]) if hour else None
        return self


class LadderArguments(commands.FlagConverter):
    """Slash gets these as options. By prefix they are free text, which our own parser reads."""

    start: str = commands.flag(description="The first word")
    end: str = commands.flag(description="The last word")
    everyday: bool = commands.flag(default=False, description="Use everyday words only")
    edits: bool = commands.flag(default=False, description="A step may add or drop a letter")
    avoid: str = commands.flag(default="", description="Words to leave out, such as cord,card")
    via: str = commands.flag(default="", description="A word to pass through")

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        query, self = parse_query(argument), cls()
        self.start, self.end = query.start, query.end
        self.everyday, self.edits = query.everyday, query.edits
        self.avoid, self.via = ",".join(query.avoid), query.via or ""
        return self

    def query(self) -> Query:
        return query_from(
            self.start, self.end, self.everyday, self.edits, self.avoid, self.via or None
        )


class PracticeArguments(commands.FlagConverter):
    """By prefix: "5", "5 4", "par 6" or "5 letters par:4"."""

    length: int | None = commands.flag(default=None, description="3 to 6 letters")
    par: int | None = commands.flag(default=None, description="The fewest steps: more is harder")

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        form = r"(?:(?:length )?(\d{1,3})\b(?: letters?)?)? ?(?:(?:par )?(\d{1,3}))?"
        numbers, self = re.fullmatch(form, " ".join(split_words(argument))), cls()
        if numbers is None:
            raise UsageError("I expected a length and a par, not {}.", argument)
        self.length = int(numbers[1]) if numbers[1] else None
        self.par = int(numbers[2]) if numbers[2] else None
        return self


class UploadArguments(commands.FlagConverter):
    """By prefix: "column:2 sheet:My words", or as on the command line."""

    column: str = commands.flag(default="", description="The words' column, by name or number")
    encoding: str = commands.flag(default="", description="If it is not UTF-8, such as cp1251")
    sheet: str = commands.flag(default="", description="The sheet of an .xlsx file")

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        option = r"(?:^|\s)(?:(?:--|—)(column|encoding|sheet)[ =]|(column|encoding|sheet) ?[:=])"
        before, *parts = re.split(option, argument, flags=re.IGNORECASE)
        if before.strip():
            raise UsageError("{} is not an option.", before.strip())
        self = cls()
        self.column = self.encoding = self.sheet = ""
        for dashed, labelled, value in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            setattr(self, (dashed or labelled).lower(), value)
        return self

    def options(self) -> ReadOptions:
        column, encoding, sheet = (
            text.strip(" `'\"“”‘’") or None for text in (self.column, self.encoding, self.sheet)
        )
        return ReadOptions(column, encoding, sheet, UPLOAD, spelling="{}:{}")
