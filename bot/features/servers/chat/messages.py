"""The settings page, and what was wrong with a setting."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.chat.markup import code, relative_time
from bot.chat.origin import Context, can_reply_to, server_of
from bot.chat.replies import as_message, send
from bot.chat.reply import Reply
from bot.config import prefix_rule
from bot.engine.puzzles import DAILY_PARS
from bot.features.servers.rules.settings import (
    HourError,
    ServerSettings,
    SettingsError,
    SettingsFault,
)
from bot.features.servers.rules.timezones import TimezoneError
from bot.features.servers.service import Overview
from bot.locales import _, one_of

# Gives a feature's warnings and advice about a server's settings, a line each.
SettingsNotes = Callable[[discord.Guild, ServerSettings], Awaitable[list[str]]]


class SettingsPage:
    def __init__(self) -> None:
        self.notes: list[SettingsNotes] = []

    async def show(self, ctx: Context, lead: str, overview: Overview) -> None:
        guild, settings = server_of(ctx), overview.settings
        lines = [lead, *_settings_lines(overview, ctx.bot.prefix_in(guild.id))]
        for notes in self.notes:
            lines += await notes(guild, settings)
        reply = Reply("\n".join(lines))
        if ctx.interaction or can_reply_to(ctx):
            await send(ctx, reply, discreet=True)
        else:  # The admin likely needs to hear of this very permission, so send a DM.
            with suppress(discord.Forbidden):
                await ctx.author.send(**as_message(reply))


def _settings_lines(overview: Overview, prefix: str) -> list[str]:
    settings = overview.settings
    channel = f"<#{settings.channel_id}>"
    if settings.channel_id is None:
        post = _("Daily post: not set up. `/setup` starts it")
    elif settings.posting:
        post = _("Daily post: on, in {channel}", channel=channel)
    else:
        post = _("Daily post: off, in {channel}", channel=channel)
    mention = f"<@&{settings.role_id}>"
    return [
        post,
        _(
            "New puzzle: at {hour:02}:00 {zone}, next {when}",
            hour=settings.hour,
            zone=code(settings.timezone),
            when=relative_time(overview.next_puzzle_at),
        ),
        _("Word length: {length}", length=settings.length),
        _("Role to ping: {role}", role=mention) if settings.role_id else _("Role to ping: none"),
        _("Prefix: {prefix}", prefix=code(prefix)),
    ]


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
        zones = one_of([code(zone) for zone in error.suggestions])
        return _(
            "I do not know the time zone {text}. Did you mean {zones}?",
            text=code(error.text),
            zones=zones,
        )
    return _(
        "I do not know the time zone {text}. "
        "Try your capital city, or pick from the list in `/settings timezone`.",
        text=code(error.text),
    )
