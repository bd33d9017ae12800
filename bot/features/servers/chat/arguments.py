"""Command arguments for settings, and the player or admin who gave a command."""

from asyncio import to_thread
from typing import Annotated

import discord
from discord import AppCommandOptionType, app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.chat.origin import Context, server_of
from bot.chat.replies import MAX_CHOICES
from bot.features.servers.rules.members import Admin, Player
from bot.features.servers.rules.settings import parse_hour
from bot.features.servers.rules.timezones import TimezoneError, find_timezone, matching_timezones
from bot.features.servers.service.zone_names import timezone_names, usual_names
from bot.locales import N_

TIMEZONE_HELP = N_("A city, a zone or an offset, such as Paris, Eastern Time or UTC+2")
HOUR_HELP = N_("The hour, from 0 to 23, at which the puzzle changes")
CHANNEL_HELP = N_("Where to post the daily puzzle")


class HourConverter(commands.Converter[int], app_commands.Transformer):
    type = property(lambda self: AppCommandOptionType.integer)
    min_value = property(lambda self: 0)
    max_value = property(lambda self: 23)

    async def convert(self, ctx: Context, argument: str) -> int:
        return parse_hour(argument)

    async def transform(self, interaction: discord.Interaction, value: int, /) -> int:
        return parse_hour(str(value))


Hour = Annotated[int, HourConverter]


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


def admin_of(ctx: Context) -> Admin:
    return Admin(server_of(ctx).id, ctx.author.id)
