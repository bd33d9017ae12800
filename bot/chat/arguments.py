"""Arguments that Discord offers a picker for by slash, and that people type freely by prefix."""

import re
from typing import Annotated, Self

import discord
from discord import AppCommandOptionType, app_commands
from discord.ext import commands

from bot.chat.replies import Context
from bot.core.errors import InputError
from bot.core.limits import UPLOAD
from bot.core.query import Query, UsageError, parse_query, query_from, split_words
from bot.core.reader import ReadOptions
from bot.core.settings import parse_hour

TIMEZONE_HELP = "A city or an IANA time zone, such as New York or Europe/Paris"
HOUR_HELP = "The hour, from 0 to 23, at which the puzzle changes"
CHANNEL_HELP = "Where to post the daily puzzle"

LARGEST_ID = 2**63 - 1


class _Hour(commands.Converter[int], app_commands.Transformer):
    type = property(lambda _: AppCommandOptionType.integer)
    min_value = property(lambda _: 0)
    max_value = property(lambda _: 23)

    async def convert(self, ctx: Context, argument: str) -> int:
        return parse_hour(argument)

    async def transform(self, interaction: discord.Interaction, value: int, /) -> int:
        return parse_hour(str(value))


class _Channel(commands.Converter[discord.TextChannel], app_commands.Transformer):
    type = property(lambda _: AppCommandOptionType.channel)
    channel_types = property(lambda _: [discord.ChannelType.text, discord.ChannelType.news])

    async def convert(self, ctx: Context, argument: str) -> discord.TextChannel:
        # "#general" stays plain text when it is typed without picking it from Discord's list.
        return await commands.TextChannelConverter().convert(ctx, argument.lstrip("#").lower())

    async def transform(
        self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /
    ) -> discord.TextChannel:
        if not isinstance(channel := value.resolve(), discord.TextChannel):
            raise InputError("I cannot see that channel, or it is not a text channel.")
        return channel


class _RoleOrNone(commands.Converter[discord.Role | None], app_commands.Transformer):
    type = property(lambda _: AppCommandOptionType.role)

    async def convert(self, ctx: Context, argument: str) -> discord.Role | None:
        if argument.lower() in ("none", "off"):
            return None
        wanted = argument.lstrip("@").lower()
        roles = ctx.guild.roles if ctx.guild else []
        named = discord.utils.find(lambda role: role.name.lstrip("@").lower() == wanted, roles)
        return named or await commands.RoleConverter().convert(ctx, argument)

    async def transform(
        self, interaction: discord.Interaction, value: discord.Role, /
    ) -> discord.Role:
        return value


class _Member(commands.Converter[discord.Member], app_commands.Transformer):
    type = property(lambda _: AppCommandOptionType.user)

    async def convert(self, ctx: Context, argument: str) -> discord.Member:
        if argument.lower() == "me" and isinstance(ctx.author, discord.Member):
            return ctx.author
        mention = re.search(r"<@!?\d+>", argument)
        wanted = mention[0] if mention else argument.removeprefix("@")
        return await commands.MemberConverter().convert(ctx, wanted)

    async def transform(
        self, interaction: discord.Interaction, value: discord.User | discord.Member, /
    ) -> discord.Member:
        if not isinstance(value, discord.Member):
            raise InputError("They are not a member of this server.")
        return value


class _PuzzleNumber(commands.Converter[int], app_commands.Transformer):
    type = property(lambda _: AppCommandOptionType.integer)

    async def convert(self, ctx: Context, argument: str) -> int:
        if not re.fullmatch(r"#?\d{1,9}", argument):
            raise UsageError("{} is not the number of a puzzle.", argument)
        return int(argument.removeprefix("#"))

    async def transform(self, interaction: discord.Interaction, value: int, /) -> int:
        return value


class _UserId(commands.Converter[int], app_commands.Transformer):
    """Also of someone who has left the server."""

    type = property(lambda _: AppCommandOptionType.user)

    async def convert(self, ctx: Context, argument: str) -> int:
        if found := re.fullmatch(r"<@!?(\d{1,19})>|(\d{15,19})", argument):
            return min(int(found[1] or found[2]), LARGEST_ID)
        return (await _Member().convert(ctx, argument)).id

    async def transform(
        self, interaction: discord.Interaction, value: discord.User | discord.Member, /
    ) -> int:
        return value.id


UserId = Annotated[int, _UserId]
PuzzleNumberOrNone = Annotated[int | None, _PuzzleNumber]
Member = Annotated[discord.Member, _Member]
MemberOrNone = Annotated[discord.Member | None, _Member]
PuzzleNumber = Annotated[int, _PuzzleNumber]
Hour = Annotated[int, _Hour]
Channel = Annotated[discord.TextChannel, _Channel]
RoleOrNone = Annotated[discord.Role | None, _RoleOrNone]


class SetupArguments(commands.FlagConverter):
    """By prefix they come in order and unnamed, and a city may have spaces in it."""

    channel: Channel = commands.flag(description=CHANNEL_HELP)
    timezone: str | None = commands.flag(default=None, description=TIMEZONE_HELP)
    hour: Annotated[int | None, _Hour] = commands.flag(default=None, description=HOUR_HELP)

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        channel, *rest = argument.split()
        text, self = " ".join(rest), cls()
        hour = re.search(r"(?:^|[ ,])(?:at )?(\d[\d:.]*(?: ?[ap]m\b)?)(?=[ ,]|$)", text, re.I)
        self.channel = await _Channel().convert(ctx, channel)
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
