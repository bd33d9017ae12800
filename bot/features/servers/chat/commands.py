"""`settings`, and the settings that every feature needs."""

import discord
from discord.app_commands import Choice, choices, default_permissions, describe

from bot.chat.client import WordLadderBot
from bot.chat.commands import AdminCog, hybrid, hybrid_group, require_admin, servers_only
from bot.chat.forms import Field, text_box
from bot.chat.internals import next_typed_word
from bot.chat.markup import code, relative_time
from bot.chat.origin import Context
from bot.chat.replies import defer_if_slow
from bot.errors import InputError, UsageError
from bot.features.servers.chat.arguments import (
    HOUR_HELP,
    TIMEZONE_HELP,
    Hour,
    find_language,
    language_choices,
    schedule_changes,
    timezone_choices,
)
from bot.features.servers.chat.controls import MenuSetting, TextSetting
from bot.features.servers.chat.messages import (
    SAVE_HOUR,
    SAVE_SCHEDULE,
    SAVE_ZONE,
    bad_hour,
    bad_timezone,
)
from bot.features.servers.chat.page import SHOW, SHOW_ALL, SettingsPage
from bot.features.servers.rules.settings import LANGUAGE, PREFIX, PUZZLE_HOUR, TIMEZONE, HourError
from bot.features.servers.rules.timezones import TimezoneError, fixed_zone
from bot.features.servers.service.settings import Overview, SettingsService
from bot.features.servers.service.zone_names import read_timezone
from bot.locales import N_, _
from bot.prefixes import clean_prefix
from bot.sources.languages import CODES, language_of
from bot.wording.errors import prefix_rule


class SettingsCog(AdminCog):
    def __init__(self, bot: WordLadderBot, service: SettingsService, page: SettingsPage) -> None:
        self._page = page
        bot.own_prefixes = service.prefixes
        bot.own_languages = service.languages
        bot.error_wording[HourError] = bad_hour
        bot.error_wording[TimezoneError] = bad_timezone
        bot.router.add(SHOW, self._show_screen)
        bot.router.add(SHOW_ALL, self._show_screen)
        for custom_id in (SAVE_HOUR, SAVE_ZONE, SAVE_SCHEDULE):
            bot.router.add(custom_id, self._save_anyway)

    @hybrid_group(N_("See and change this server's settings"), "[show]", "hour 9")
    @default_permissions(manage_guild=True)
    @servers_only
    async def settings(self, ctx: Context) -> None:
        if unknown := next_typed_word(ctx):
            raise UsageError(_("There is no setting called {name}.", name=code(unknown)))
        await self.show(ctx)

    @hybrid(N_("See this server's settings, with menus to change them"), group=settings)
    async def show(self, ctx: Context) -> None:
        await self._page.show(ctx, _("**Settings**"), is_screen=True)

    async def _show_screen(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await self._page.redraw(interaction, _("**Settings**"))

    async def _save_anyway(
        self, interaction: discord.Interaction, hour: int | None = None, zone: str | None = None
    ) -> None:
        require_admin(interaction)
        changes = await defer_if_slow(interaction, schedule_changes(zone, hour))
        await self._page.save_and_redraw(interaction, changes, may_wait=True)


class HourSetting(MenuSetting[int]):
    setting = PUZZLE_HOUR
    position = 30
    is_on_short_screen = True

    @hybrid(
        N_("Set the hour when each new puzzle starts. It applies from the next puzzle"),
        "0-23",
        "9",
        "hour:9",
    )
    @describe(hour=HOUR_HELP)
    async def hour(self, ctx: Context, *, hour: Hour) -> None:
        await self.page.save(ctx, PUZZLE_HOUR.to(hour))

    def options(self) -> dict[str, str]:
        return {str(n): _("New puzzle at {hour:02}:00", hour=n) for n in range(24)}

    async def rows(self, guild: discord.Guild, overview: Overview) -> list[str]:
        row = _(
            "New puzzle: at {hour:02}:00 {zone}, next {when}",
            hour=overview.settings[PUZZLE_HOUR],
            zone=code(overview.settings[TIMEZONE]),
            when=relative_time(overview.next_puzzle_at),
        )
        return [row]


class LanguageSetting(MenuSetting[str]):
    setting = LANGUAGE
    position = 50

    @hybrid(
        N_("Choose the language of the game and of its words"),
        "|".join(CODES),
        "es",
        "language:Español",
    )
    @describe(language=N_("The new language. The daily uses it from the next puzzle on"))
    @choices(language=language_choices())
    async def language(self, ctx: Context, *, language: str) -> None:
        await self.page.save(ctx, LANGUAGE.to(await find_language(language)))

    def options(self) -> dict[str, str]:
        return {each: language_of(each).name for each in CODES}

    async def rows(self, guild: discord.Guild, overview: Overview) -> list[str]:
        return [_("Language: {language}", language=language_of(overview.settings[LANGUAGE]).name)]


class TimezoneSetting(TextSetting[str]):
    setting = TIMEZONE
    position = 70
    is_on_short_screen = True
    label = N_("Time zone")

    @hybrid(
        N_("Set the time zone, from the next puzzle on"),
        "timezone",
        "{city}",
        "timezone:{city}",
    )
    @describe(timezone=TIMEZONE_HELP)
    async def timezone(self, ctx: Context, *, timezone: str) -> None:
        zone = await defer_if_slow(ctx, self.read(timezone), private=True)
        await self.page.save(ctx, TIMEZONE.to(zone))

    @timezone.autocomplete("timezone")
    async def _complete(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await timezone_choices(typed)

    async def read(self, typed: str) -> str:
        return await read_timezone(typed)

    def text_box(self, server_id: int | None) -> Field:
        return text_box("text", hint=_(TIMEZONE_HELP))

    async def notes(self, guild: discord.Guild, overview: Overview) -> list[str]:
        notes = []
        if fixed_zone(overview.settings[TIMEZONE]):
            notes.append(
                _(
                    "A UTC offset does not change for summer time. "
                    "If your clocks do, give a city instead."
                )
            )
        if number := overview.cut_short:
            notes.append(
                _(
                    "⚠️ Daily #{number} now ends sooner than players were told, so I have excused "
                    "it: missing it breaks nobody's streak. `/scores unexcuse` takes that back.",
                    number=number,
                )
            )
        return notes


class PrefixSetting(TextSetting[str | None]):
    setting = PREFIX
    position = 80
    label = N_("Prefix")

    @hybrid(N_("Set the prefix of typed commands"), "prefix", "?", "prefix:?")
    @describe(prefix=N_("What commands begin with, in place of !"))
    async def prefix(self, ctx: Context, *, prefix: str) -> None:
        is_unquoted = clean_prefix(prefix) == prefix
        if ctx.interaction is None and is_unquoted and " " in prefix:
            raise UsageError(_("Give one prefix. If it has a space in it, put it in quotes."))
        await self.page.save(ctx, PREFIX.to(await self.read(prefix)))

    async def read(self, typed: str) -> str:
        if (prefix := clean_prefix(typed)) is None:
            raise InputError(prefix_rule())
        return prefix

    def text_box(self, server_id: int | None) -> Field:
        return text_box("text", self.bot.prefix_in(server_id))

    async def rows(self, guild: discord.Guild, overview: Overview) -> list[str]:
        return [_("Prefix: {prefix}", prefix=code(self.bot.prefix_in(guild.id)))]
