"""What the menus and buttons of the settings screen do."""

from dataclasses import replace
from typing import Any

import discord
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.commands import require_admin
from bot.chat.forms import chosen, filled_in, show_form, text_box
from bot.chat.origin import guild_of, speak_to
from bot.chat.replies import as_the_message_is, defer_if_slow, update
from bot.chat.reply import Button, Reply
from bot.features.servers.chat import controls
from bot.features.servers.chat.arguments import TIMEZONE_HELP, role_changes
from bot.features.servers.chat.controls import Choosable, Switch, Typed
from bot.features.servers.chat.messages import (
    SAVE_HOUR,
    SAVE_SCHEDULE,
    SAVE_ZONE,
    SettingsPage,
    long_wait_question,
    saved,
)
from bot.features.servers.rules.settings import LongWait, Results, parse_hour
from bot.features.servers.service.settings import SettingsService
from bot.locales import _
from bot.sources.languages import language_of


class ScreenCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, service: SettingsService, page: SettingsPage) -> None:
        self._bot = bot
        self._service = service
        self._page = page
        bot.router.add(controls.SHOW, self._show)
        bot.router.add(controls.CHOOSE, self._choose)
        bot.router.add(controls.SWITCH, self._switch)
        bot.router.add(controls.ASK, self._ask)
        bot.router.add(controls.ANSWER, self._answer)
        for form in (SAVE_HOUR, SAVE_ZONE, SAVE_SCHEDULE):
            bot.router.add(form, self._save_anyway)

    async def _show(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        await self._page.redraw(interaction, _("**Settings**"))

    async def _choose(self, interaction: discord.Interaction, setting: Choosable) -> None:
        await self._change(interaction, **_changes_for(setting, chosen(interaction), interaction))

    async def _switch(self, interaction: discord.Interaction, setting: Switch, is_on: int) -> None:
        await self._change(interaction, **{setting.value: bool(is_on)})

    async def _ask(self, interaction: discord.Interaction, setting: Typed) -> None:
        require_admin(interaction)
        if setting is Typed.TIMEZONE:
            label, box = _("Time zone"), text_box("text", hint=_(TIMEZONE_HELP))
        else:
            label, box = _("Prefix"), text_box("text", self._bot.prefix_in(interaction.guild_id))
        await show_form(interaction, _("Settings"), controls.ANSWER.of(setting), {label: box})

    async def _answer(self, interaction: discord.Interaction, setting: Typed) -> None:
        await self._change(interaction, **{setting.value: filled_in(interaction)["text"]})

    async def _save_anyway(
        self, interaction: discord.Interaction, hour: int | None = None, zone: str | None = None
    ) -> None:
        changes: dict[str, Any] = {"timezone": zone} if zone else {}
        if hour is not None:
            changes["hour"] = parse_hour(str(hour))
        await self._change(interaction, may_wait=True, **changes)

    async def _change(self, interaction: discord.Interaction, /, **changes: Any) -> None:
        require_admin(interaction)
        guild, user_id = guild_of(interaction), interaction.user.id
        # The answer to `setup` is plain, and must not grow into the screen that `settings` has.
        is_screen = interaction.message is not None and interaction.message.flags.components_v2

        async def save() -> Reply:
            try:
                arguments = {"may_wait": False, **changes}
                overview = await self._service.change(guild.id, user_id, **arguments)
            except LongWait as wait:
                question, back = long_wait_question(wait), Button(_("Back"), controls.SHOW.of())
                return replace(question, buttons=[*question.buttons, back])
            await speak_to(interaction)  # The language may be what has changed.
            with as_the_message_is(interaction):
                lead = saved(changes)
                return await self._page.message(guild, self._bot, lead, overview, is_screen)

        await update(interaction, await defer_if_slow(interaction, save()))


def _changes_for(setting: Choosable, value: str, source: discord.Interaction) -> dict[str, Any]:
    match setting:
        case Choosable.CHANNEL:
            return {"channel_id": int(value)}
        case Choosable.ROLE:
            return role_changes(source.user, guild_of(source).get_role(int(value or 0)))
        case Choosable.HOUR:
            return {"hour": parse_hour(value)}
        case Choosable.LENGTH:
            return {"length": int(value)}
        case Choosable.LANGUAGE:
            return {"language": language_of(value).code}
        case Choosable.RESULTS if value == Results.CHANNEL:
            return {"results": Results.CHANNEL}
        case Choosable.RESULTS:  # These need no channel, and its menu cannot be cleared.
            return {"results": Results(value), "results_channel_id": None}
        case Choosable.RESULTS_CHANNEL:
            return {"results_channel_id": int(value)}
