"""The settings page, and what was wrong with a setting."""

from collections.abc import Awaitable, Callable, Container
from contextlib import suppress
from typing import Any

import discord

from bot.chat.client import WordLadderBot
from bot.chat.custom_ids import CustomId
from bot.chat.layout import as_message
from bot.chat.markup import code, date_and_time, relative_time
from bot.chat.origin import Context, can_reply_to, guild_of, server_of
from bot.chat.replies import as_the_message_is, defer_if_slow, send, update
from bot.chat.reply import SLATE, Button, Divider, Panel, Part, Reply
from bot.engine.puzzles.pool import DAILY_PARS
from bot.features.servers.chat.controls import controls
from bot.features.servers.rules.settings import (
    HourError,
    LongWait,
    ServerSettings,
    SettingsError,
    SettingsFault,
)
from bot.features.servers.rules.timezones import TimezoneError, fixed_zone
from bot.features.servers.service.settings import Overview, SettingsService
from bot.locales import _, one_of
from bot.sources.languages import language_of
from bot.wording.errors import prefix_rule

# Gives a feature's own settings, warnings and advice, a line each.
SettingsNotes = Callable[[WordLadderBot, discord.Guild, ServerSettings], Awaitable[list[str]]]


SAVE_HOUR = CustomId("settings:save-hour", hour=int)
# A colon ends a field, so an offset has a full stop here, which is read the same way.
SAVE_ZONE = CustomId("settings:save-zone", zone=str)
SAVE_SCHEDULE = CustomId("settings:schedule", hour=int, zone=str)
MOST_ZONES_OFFERED = 8


class SettingsPage:
    """Other features add `notes`, and `controls` for the screen.

    `daily_lengths` say what length the daily really has under these settings.
    """

    def __init__(self, service: SettingsService) -> None:
        self.notes: list[SettingsNotes] = []
        self.controls: list[Callable[[discord.Guild], Awaitable[list[Part]]]] = []
        self.daily_lengths: list[Callable[[ServerSettings], Awaitable[int]]] = []
        self._service = service

    async def show(
        self, ctx: Context, lead: str, overview: Overview | None = None, is_screen: bool = False
    ) -> None:
        work = self.message(server_of(ctx), ctx.bot, lead, overview, is_screen)
        await tell_admin(ctx, await defer_if_slow(ctx, work, private=True))

    async def redraw(self, interaction: discord.Interaction[Any], lead: str) -> None:
        work = self.message(guild_of(interaction), interaction.client, lead, None, is_screen=True)
        with as_the_message_is(interaction):
            await update(interaction, await defer_if_slow(interaction, work))

    async def message(
        self,
        guild: discord.Guild,
        bot: WordLadderBot,
        lead: str,
        overview: Overview | None,
        is_screen: bool,
    ) -> Reply:
        """The screen is the same text, with menus and buttons under it."""
        overview = overview or await self._service.overview(guild.id)
        settings, length = overview.settings, overview.settings.length
        for daily_length in self.daily_lengths:
            length = await daily_length(settings)
        lines = [lead, *_settings_lines(overview, bot.prefix_in(guild.id), length)]
        notes = _schedule_notes(overview)
        for find in self.notes:
            notes += await find(bot, guild, settings)
        text = "\n".join([*lines, *notes])
        if not is_screen:
            return Reply(text)
        parts = [text, Divider(), *controls(guild, settings)]
        for more in self.controls:
            parts += await more(guild)
        return Reply(text, panels=[Panel(parts, SLATE)])


def saved(changes: Container[str]) -> str:
    if "language" in changes:
        return _("**Saved.** The daily changes language from its next puzzle. Scores carry on.")
    return _("**Saved.**")


async def tell_admin(ctx: Context, reply: Reply) -> None:
    if ctx.interaction or can_reply_to(ctx):
        await send(ctx, reply, discreet=True)
    else:  # The admin likely needs to hear of this very permission, so send a DM.
        with suppress(discord.Forbidden):
            await ctx.author.send(**as_message(Reply(reply.text)))


def long_wait_question(wait: LongWait) -> Reply:
    hour, zone = wait.settings.hour, wait.settings.timezone
    text = _(
        "**Not saved yet.** With new puzzles at {hour:02}:00 {zone}, the next would come {then}, "
        "on {date}. As things are, it comes {planned}.\n"
        "-# No date gets two puzzles, so today's would run long, once.",
        hour=hour,
        zone=code(zone),
        then=relative_time(wait.then),
        date=date_and_time(wait.then),
        planned=relative_time(wait.planned),
    )
    return Reply(text, [Button(_("Save it anyway"), _saving_what_was_named(wait))])


def _saving_what_was_named(wait: LongWait) -> str:
    """The other setting may change before the button is pressed, and must then stay changed."""
    hour, zone = wait.settings.hour, wait.settings.timezone.replace(":", ".")
    if "timezone" not in wait.names:
        return SAVE_HOUR.of(hour)
    return SAVE_SCHEDULE.of(hour, zone) if "hour" in wait.names else SAVE_ZONE.of(zone)


def _schedule_notes(overview: Overview) -> list[str]:
    notes = []
    if fixed_zone(overview.settings.timezone):
        notes.append(_("An offset does not follow summer time. To follow it, give a city."))
    if number := overview.cut_short:
        notes.append(
            _(
                "⚠️ Daily #{number} now ends sooner than players were told, so I have excused it: "
                "missing it breaks nobody's streak. `/scores unexcuse` takes that back.",
                number=number,
            )
        )
    return notes


def _settings_lines(overview: Overview, prefix: str, length: int) -> list[str]:
    settings = overview.settings
    channel = f"<#{settings.channel_id}>"
    if settings.channel_id is None:
        post = _("Daily post: not set up. `/setup` starts it")
    elif settings.posting and settings.publishes:
        post = _("Daily post: on, and published, in {channel}", channel=channel)
    elif settings.posting:
        post = _("Daily post: on, in {channel}", channel=channel)
    else:
        post = _("Daily post: off, in {channel}", channel=channel)
    mention = f"<@&{settings.role_id}>"
    return [
        post,
        _("Language: {language}", language=language_of(settings.language).name),
        _(
            "New puzzle: at {hour:02}:00 {zone}, next {when}",
            hour=settings.hour,
            zone=code(settings.timezone),
            when=relative_time(overview.next_puzzle_at),
        ),
        _length_line(settings.length, length),
        _("Role to ping: {role}", role=mention) if settings.role_id else _("Role to ping: none"),
        _("Prefix: {prefix}", prefix=code(prefix)),
    ]


def _length_line(wanted: int, in_use: int) -> str:
    if in_use == wanted:
        return _("Word length: {length}", length=wanted)
    return _(
        "Word length: {length}, since this server's words make no fair puzzle of {wanted} letters",
        length=in_use,
        wanted=wanted,
    )


def bad_setting(error: SettingsError) -> str:
    match error.fault:
        case SettingsFault.BAD_PREFIX:
            return prefix_rule()
        case SettingsFault.EVERYONE_ROLE:
            return _("I will not ping everyone daily. Choose a role for those who want it.")
        case SettingsFault.BAD_LENGTH:
            return _("A daily has {lengths} letters.", lengths=one_of([*map(str, DAILY_PARS)]))


def bad_hour(error: HourError) -> str:
    return _("{text} is not a whole hour from 0 to 23.", text=code(error.text))


def bad_timezone(error: TimezoneError) -> str:
    if error.suggestions:
        zones = one_of([code(zone) for zone in error.suggestions[:MOST_ZONES_OFFERED]])
        return _(
            "I do not know the time zone {text}. Did you mean {zones}?",
            text=code(error.text),
            zones=zones,
        )
    return _(
        "I do not know the time zone {text}. "
        "Try a large city, an offset such as UTC+2, or pick from the slash command's list.",
        text=code(error.text),
    )
