"""`settings`."""

from typing import Any, Literal

import discord
from discord.app_commands import Choice, choices, default_permissions, describe

from bot.chat.client import WordLadderBot
from bot.chat.commands import AdminCog, hybrid, hybrid_group, servers_only
from bot.chat.converters import Channel, RoleOrNone
from bot.chat.internals import next_typed_word
from bot.chat.markup import code
from bot.chat.origin import Context, server_of, speak_to
from bot.chat.replies import defer_if_slow
from bot.errors import UsageError
from bot.features.servers.chat.arguments import (
    CHANNEL_HELP,
    HOUR_HELP,
    TIMEZONE_HELP,
    Hour,
    ResultsArguments,
    find_language,
    language_choices,
    role_changes,
    timezone_choices,
)
from bot.features.servers.chat.messages import (
    SettingsPage,
    bad_hour,
    bad_setting,
    bad_timezone,
    long_wait_question,
    saved,
    tell_admin,
)
from bot.features.servers.rules.settings import HourError, LongWait, SettingsError
from bot.features.servers.rules.timezones import TimezoneError
from bot.features.servers.service.settings import SettingsService
from bot.locales import N_, _
from bot.prefixes import clean_prefix
from bot.sources.languages import CODES


class SettingsCog(AdminCog):
    def __init__(self, bot: WordLadderBot, service: SettingsService, page: SettingsPage) -> None:
        self._service = service
        self._page = page
        bot.own_prefixes = service.prefixes
        bot.own_languages = service.languages
        bot.error_wording[SettingsError] = bad_setting
        bot.error_wording[HourError] = bad_hour
        bot.error_wording[TimezoneError] = bad_timezone

    @hybrid_group(
        N_("See and change this server's settings"),
        "[show|language|channel|timezone|hour|prefix|length|role|post|publish|results|reward]",
        "hour 9",
    )
    @default_permissions(manage_guild=True)
    @servers_only
    async def settings(self, ctx: Context) -> None:
        if unknown := next_typed_word(ctx):
            raise UsageError(_("There is no setting called {name}.", name=code(unknown)))
        await self.show(ctx)

    @hybrid(N_("See this server's settings, with menus to change them"), group=settings)
    async def show(self, ctx: Context) -> None:
        await self._page.show(ctx, _("**Settings**"), is_screen=True)

    @hybrid(
        N_("Move the daily post to another channel"),
        "channel",
        "#general",
        "channel:#general",
        group=settings,
    )
    @describe(channel=CHANNEL_HELP)
    async def channel(self, ctx: Context, channel: Channel) -> None:
        await self._change(ctx, channel_id=channel.id)

    @hybrid(
        N_("Set the time zone, from the next puzzle on"),
        "timezone",
        "new york",
        "timezone:New York",
        group=settings,
    )
    @describe(timezone=TIMEZONE_HELP)
    async def timezone(self, ctx: Context, *, timezone: str) -> None:
        await self._change(ctx, timezone=timezone)

    @hybrid(
        N_("Set the hour of the new puzzle, from the next one on"),
        "0-23",
        "9",
        "hour:9",
        group=settings,
    )
    @describe(hour=HOUR_HELP)
    async def hour(self, ctx: Context, *, hour: Hour) -> None:
        await self._change(ctx, hour=hour)

    @hybrid(
        N_("Set the prefix of typed commands"),
        "prefix",
        "?",
        "prefix:?",
        group=settings,
    )
    @describe(prefix=N_("What commands begin with, in place of !"))
    async def prefix(self, ctx: Context, *, prefix: str) -> None:
        is_unquoted = clean_prefix(prefix) == prefix
        if ctx.interaction is None and is_unquoted and " " in prefix:
            raise UsageError(_("Give one prefix. If it has a space in it, put it in quotes."))
        await self._change(ctx, prefix=prefix)

    @hybrid(
        N_("Set the word length, from the next puzzle on"),
        "3|4|5",
        "5",
        "length:5",
        group=settings,
        takes_a_choice=True,
    )
    @describe(length=N_("The number of letters"))
    async def length(self, ctx: Context, length: Literal[3, 4, 5]) -> None:
        await self._change(ctx, length=length)

    @hybrid(
        N_("Choose the language of the game and of its words"),
        "|".join(CODES),
        "es",
        "language:Español",
        group=settings,
    )
    @describe(language=N_("The daily changes to it from the next puzzle on"))
    @choices(language=language_choices())
    async def language(self, ctx: Context, *, language: str) -> None:
        await self._change(ctx, language=await find_language(language))

    @hybrid(
        N_("Choose a role to ping with the daily post"),
        "role|none",
        "@Puzzlers",
        "role:@Puzzlers",
        group=settings,
    )
    @describe(role=N_("Leave it out to ping nobody"))
    async def role(self, ctx: Context, *, role: RoleOrNone = None) -> None:
        if not (ctx.interaction or ctx.current_argument):
            raise UsageError(_("Name a role, or say none."))
        await self._change(ctx, **role_changes(ctx.author, role))

    @hybrid(
        N_("Turn the daily post on or off"),
        "on|off",
        "off",
        "enabled:False",
        group=settings,
        takes_a_choice=True,
    )
    @describe(enabled=N_("Whether to post. The puzzle can be played either way"))
    async def post(self, ctx: Context, enabled: bool) -> None:
        await self._change(ctx, posting=enabled)

    @hybrid(
        N_("In an announcement channel, publish each post to the servers that follow it"),
        "on|off",
        "on",
        "enabled:True",
        group=settings,
        takes_a_choice=True,
    )
    @describe(enabled=N_("Whether to publish, from the next post on"))
    async def publish(self, ctx: Context, enabled: bool) -> None:
        await self._change(ctx, publishes=enabled)

    @hybrid(
        N_("Send Shares to a channel, to a thread under the post, or into one message"),
        "channel|thread|message|off [channel]",
        "#results",
        "where:thread",
        group=settings,
    )
    async def results(self, ctx: Context, *, arguments: ResultsArguments) -> None:
        await self._change(ctx, **arguments.changes())

    @timezone.autocomplete("timezone")
    async def _complete_timezone(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await timezone_choices(typed)

    async def _change(self, ctx: Context, **changes: Any) -> None:
        work = self._service.change(server_of(ctx).id, ctx.author.id, may_wait=False, **changes)
        try:
            overview = await defer_if_slow(ctx, work, private=True)
        except LongWait as wait:
            await tell_admin(ctx, long_wait_question(wait))
        else:
            await speak_to(ctx)  # The language may be what has changed.
            await self._page.show(ctx, saved(changes), overview)
