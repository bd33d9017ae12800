"""The menus and buttons of the settings screen."""

from enum import StrEnum

import discord

from bot.chat.channels import TAKE_MESSAGES, TAKE_POSTS
from bot.chat.custom_ids import CustomId
from bot.chat.reply import Button, ChannelMenu, Menu, Part, RoleMenu, Row
from bot.engine.puzzles.pool import DAILY_PARS
from bot.features.servers.rules.settings import Results, ServerSettings
from bot.locales import _
from bot.sources.languages import CODES, language_of


class Choosable(StrEnum):
    CHANNEL = "channel"
    ROLE = "role"
    HOUR = "hour"
    LENGTH = "length"
    LANGUAGE = "language"
    RESULTS = "results"
    RESULTS_CHANNEL = "results-channel"


class Switch(StrEnum):
    POSTING = "posting"
    PUBLISHES = "publishes"


class Typed(StrEnum):
    TIMEZONE = "timezone"
    PREFIX = "prefix"


SHOW = CustomId("settings:show")
CHOOSE = CustomId("settings:choose", setting=Choosable)
SWITCH = CustomId("settings:switch", setting=Switch, is_on=int)
ASK = CustomId("settings:ask", setting=Typed)
ANSWER = CustomId("settings:answer", setting=Typed)


def controls(guild: discord.Guild, settings: ServerSettings) -> list[Part]:
    channel = guild.get_channel_or_thread(settings.channel_id or 0)
    role = guild.get_role(settings.role_id or 0)
    hours = {str(n): _("New puzzle at {hour:02}:00", hour=n) for n in range(24)}
    lengths = {str(n): _("Words of {length} letters", length=n) for n in DAILY_PARS}
    languages = {each: language_of(each).name for each in CODES}
    return [
        "-# " + _("Where to post, and whom to ping"),
        ChannelMenu(CHOOSE.of(Choosable.CHANNEL), _("Choose a channel"), TAKE_POSTS, channel),
        RoleMenu(CHOOSE.of(Choosable.ROLE), _("Ping nobody"), role),
        Menu(CHOOSE.of(Choosable.HOUR), hours, str(settings.hour)),
        Menu(CHOOSE.of(Choosable.LENGTH), lengths, str(settings.length)),
        Menu(CHOOSE.of(Choosable.LANGUAGE), languages, settings.language),
        *_results_menus(guild, settings),
        Row(_buttons(channel, settings)),
    ]


def _results_menus(guild: discord.Guild, settings: ServerSettings) -> list[Part]:
    ways: dict[str, str] = {
        Results.OFF: _("Shares: where pressed"),
        Results.CHANNEL: _("Shares: in a channel"),
        Results.THREAD: _("Shares: in a thread"),
        Results.MESSAGE: _("Shares: in one message"),
    }
    menus: list[Part] = [Menu(CHOOSE.of(Choosable.RESULTS), ways, settings.results)]
    if settings.results in (Results.CHANNEL, Results.MESSAGE):
        channel = guild.get_channel_or_thread(settings.results_channel_id or 0)
        custom_id = CHOOSE.of(Choosable.RESULTS_CHANNEL)
        menus.append(ChannelMenu(custom_id, _("The channel for Shares"), TAKE_MESSAGES, channel))
    return menus


def _buttons(channel: object, settings: ServerSettings) -> list[Button]:
    buttons = [
        Button(_("Time zone"), ASK.of(Typed.TIMEZONE)),
        Button(_("Prefix"), ASK.of(Typed.PREFIX)),
    ]
    if settings.channel_id:
        label = _("Stop posting") if settings.posting else _("Resume posting")
        buttons.append(Button(label, SWITCH.of(Switch.POSTING, int(not settings.posting))))
    if settings.publishes or (isinstance(channel, discord.TextChannel) and channel.is_news()):
        label = _("Stop publishing") if settings.publishes else _("Publish each post")
        buttons.append(Button(label, SWITCH.of(Switch.PUBLISHES, int(not settings.publishes))))
    return buttons
