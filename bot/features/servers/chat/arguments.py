"""Command arguments for settings, and the player or admin who gave a command."""

from asyncio import to_thread
from typing import Annotated

import discord
from discord import AppCommandOptionType, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.chat.markup import code
from bot.chat.origin import Context, Source, server_of, user_of
from bot.chat.replies import MAX_CHOICES
from bot.engine.tokens import bare
from bot.engine.words import unaccented
from bot.errors import UsageError
from bot.features.servers.chat.hours import parse_hour
from bot.features.servers.rules.members import Admin, Player
from bot.features.servers.rules.settings import PUZZLE_HOUR, TIMEZONE, Changes, HourError
from bot.features.servers.rules.timezones import TimezoneError, find_timezone, matching_timezones
from bot.features.servers.service.zone_names import read_timezone, timezone_names, usual_names
from bot.locales import N_, _, one_of
from bot.locales.catalogues import language_for
from bot.sources.languages import CODES, language_of

TIMEZONE_HELP = N_("A city, a zone or an offset, such as Paris, Eastern Time or UTC+2")
HOUR_HELP = N_("The hour, from 0 to 23, at which the puzzle changes")


class HourConverter(commands.Converter[int], app_commands.Transformer):
    type = property(lambda self: AppCommandOptionType.integer)
    min_value = property(lambda self: 0)
    max_value = property(lambda self: 23)

    async def convert(self, ctx: Context, argument: str) -> int:
        return parse_hour(argument)

    async def transform(self, interaction: discord.Interaction, value: int, /) -> int:
        return _checked(value)


Hour = Annotated[int, HourConverter]


def _checked(hour: int) -> int:
    if hour not in range(24):
        raise HourError(str(hour))
    return hour


async def schedule_changes(zone: str | None, hour: int | None) -> Changes:
    """Reads a time zone and an hour, either of which may be left out."""
    changes = TIMEZONE.to(await read_timezone(zone)) if zone else {}
    return changes if hour is None else changes | PUZZLE_HOUR.to(_checked(hour))


def language_choices() -> list[Choice[str]]:
    return [Choice(name=language_of(each).name, value=each) for each in CODES]


async def find_language(typed: str) -> str:
    """Reads a language's code, or its name in any of the bot's languages."""
    wanted = unaccented(bare(typed))
    if found := language_for(wanted.replace("_", "-")) or await to_thread(_language_named, wanted):
        return found
    offered = one_of([language_of(each).name for each in CODES])
    raise UsageError(_("I do not speak {text}. Choose {names}.", text=code(typed), names=offered))


def _language_named(wanted: str) -> str | None:
    from babel import Locale  # Few servers need its data.

    names = {unaccented(Locale(reader).languages[each]): each for each in CODES for reader in CODES}
    return names.get(wanted)


async def timezone_choices(typed: str) -> list[Choice[str]]:
    names = await to_thread(_suggested_zones, typed)
    return [Choice(name=name.replace("_", " "), value=name) for name in names[:MAX_CHOICES]]


def _suggested_zones(typed: str) -> list[str]:
    if names := matching_timezones(typed, timezone_names()):
        return names
    try:
        return [find_timezone(typed, timezone_names(), usual_names)]
    except TimezoneError as error:
        return error.suggestions


def player_of(ctx: Context) -> Player:
    return Player(server_of(ctx).id, ctx.author.id, ctx.author.display_name)


def admin_of(source: Source) -> Admin:
    return Admin(server_of(source).id, user_of(source).id)
