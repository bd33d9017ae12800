"""The settings page. Each feature adds its part by returning a `Section` among its cogs."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.commands import AdminCog
from bot.chat.layout import as_message, custom_ids_in
from bot.chat.origin import Context, can_reply_to, server_of, set_language_for
from bot.chat.permissions import Missing, offer_to_grant
from bot.chat.replies import as_the_message_is, defer_if_slow, send, update
from bot.chat.reply import SLATE, Button, Divider, Panel, Part, Reply, Row
from bot.custom_ids import CustomId
from bot.features.servers.chat.arguments import admin_of
from bot.features.servers.chat.messages import long_wait_question, saved
from bot.features.servers.rules.settings import Changes, LongWait, ServerSettings
from bot.features.servers.service.settings import Overview, SettingsService
from bot.locales import _

SHOW = CustomId("settings:show")
SHOW_ALL = CustomId("settings:all")
BUTTONS_IN_A_ROW = 5

Control = Part | Button
Note = str | Missing


class Section(AdminCog):
    """A part of the settings page. Its commands become subcommands of `settings`."""

    position = 100  # Lower ones come first. Equal ones are in the order of the wiring.
    is_on_short_screen = False

    def __init__(self, bot: WordLadderBot, page: "SettingsPage") -> None:
        self.bot = bot
        self.page = page

    async def cog_load(self) -> None:
        group = self.bot.get_command("settings")
        assert isinstance(group, commands.Group)
        for command in self.get_commands():
            group.add_command(command)
        group.usage = f"[{'|'.join(group.all_commands)}]"

    async def rows(self, guild: discord.Guild, overview: Overview) -> list[str]:
        """Returns the lines that say how it is set."""
        return []

    async def notes(self, guild: discord.Guild, overview: Overview) -> Sequence[Note]:
        """Returns warnings and advice, which go below all the rows, and any missing permissions."""
        return []

    async def controls(self, guild: discord.Guild, settings: ServerSettings) -> list[Control]:
        """Returns its menus and buttons, which `settings show` puts below the text."""
        return []


class SettingsPage:
    """Saves an admin's changes, and shows the settings: as text, or as a screen with controls."""

    def __init__(self, service: SettingsService) -> None:
        self._service = service

    async def show(
        self, ctx: Context, title: str, overview: Overview | None = None, is_screen: bool = False
    ) -> None:
        work = self._message(ctx.bot, server_of(ctx), title, overview, is_screen)
        await tell_admin(ctx, await defer_if_slow(ctx, work, private=True))

    async def redraw(self, interaction: discord.Interaction[Any], title: str) -> None:
        work = self._message(
            interaction.client, server_of(interaction), title, None, is_screen=True
        )
        with as_the_message_is(interaction):
            await update(interaction, await defer_if_slow(interaction, work))

    async def short_screen(
        self, bot: WordLadderBot, guild: discord.Guild, title: str, overview: Overview
    ) -> Reply:
        """Shows only where and when the daily is posted, with a button for the rest."""
        sections = [section for section in _sections(bot) if section.is_on_short_screen]
        text = await _text(sections, guild, title, overview)
        controls = await _controls(sections, guild, overview.settings)
        return _screen(text, [*controls, Button(_("All settings"), SHOW_ALL.of())])

    async def save(self, ctx: Context, changes: Changes) -> None:
        work = self._service.change(admin_of(ctx), changes, may_wait=False)
        try:
            overview = await defer_if_slow(ctx, work, private=True)
        except LongWait as wait:
            await tell_admin(ctx, long_wait_question(wait))
        else:
            await set_language_for(ctx)  # The language may be what has changed.
            await self.show(ctx, saved(changes), overview)

    async def save_and_redraw(
        self, interaction: discord.Interaction[Any], changes: Changes, may_wait: bool = False
    ) -> None:
        bot, guild = interaction.client, server_of(interaction)
        # The answer to `setup` is plain, and must not grow into the screen that `settings` has.
        is_screen = interaction.message is not None and interaction.message.flags.components_v2
        shown = interaction.message.components if interaction.message else []

        async def save() -> Reply:
            try:
                overview = await self._service.change(admin_of(interaction), changes, may_wait)
            except LongWait as wait:
                question, back = long_wait_question(wait), Button(_("Back"), SHOW.of())
                return replace(question, buttons=[*question.buttons, back])
            await set_language_for(interaction)  # The language may be what has changed.
            with as_the_message_is(interaction):
                if SHOW_ALL.of() in custom_ids_in(shown):
                    return await self.short_screen(bot, guild, saved(changes), overview)
                return await self._message(bot, guild, saved(changes), overview, is_screen)

        await update(interaction, await defer_if_slow(interaction, save()))

    async def _message(
        self,
        bot: WordLadderBot,
        guild: discord.Guild,
        title: str,
        overview: Overview | None,
        is_screen: bool,
    ) -> Reply:
        overview = overview or await self._service.overview(guild.id)
        sections = _sections(bot)
        text = await _text(sections, guild, title, overview)
        if not is_screen:
            return Reply(text)
        return _screen(text, await _controls(sections, guild, overview.settings))


def _sections(bot: WordLadderBot) -> list[Section]:
    sections = [cog for cog in bot.cogs.values() if isinstance(cog, Section)]
    return sorted(sections, key=lambda section: section.position)


async def _text(
    sections: list[Section], guild: discord.Guild, title: str, overview: Overview
) -> str:
    rows = [row for section in sections for row in await section.rows(guild, overview)]
    notes = [note for section in sections for note in await section.notes(guild, overview)]
    advice = [note for note in notes if isinstance(note, str)]
    missing = [note for note in notes if isinstance(note, Missing)]
    needed = [name for each in missing if not each.is_optional for name in each.names]
    wanted = [name for each in missing for name in each.names]
    # There is one link, since following a second would take away what the first had added.
    offer = offer_to_grant(guild, needed) or offer_to_grant(guild, wanted)
    return "\n".join(filter(None, [title, *rows, *advice, offer]))


async def _controls(
    sections: list[Section], guild: discord.Guild, settings: ServerSettings
) -> list[Control]:
    return [each for section in sections for each in await section.controls(guild, settings)]


def _screen(text: str, controls: list[Control]) -> Reply:
    return Reply(text, panels=[Panel([text, Divider(), *_in_rows(controls)], SLATE)])


def _in_rows(controls: list[Control]) -> list[Part]:
    """Puts buttons that come one after another side by side."""
    parts: list[Part] = []
    for control in controls:
        last = parts[-1] if parts else None
        if not isinstance(control, Button):
            parts.append(control)
        elif isinstance(last, Row) and len(last.buttons) < BUTTONS_IN_A_ROW:
            parts[-1] = Row([*last.buttons, control])
        else:
            parts.append(Row([control]))
    return parts


async def tell_admin(ctx: Context, reply: Reply) -> None:
    if ctx.interaction or can_reply_to(ctx):
        await send(ctx, reply, discreet=True)
    else:  # The admin likely needs to hear of this very permission, so send a DM.
        with suppress(discord.Forbidden):
            await ctx.author.send(**as_message(Reply(reply.text)))
