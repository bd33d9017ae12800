"""The kinds of setting. A feature subclasses one, and gives it a `setting` and a subcommand."""

from collections.abc import Sequence
from typing import Generic, TypeVar

import discord

from bot.chat.channels import TAKE_MESSAGES
from bot.chat.client import WordLadderBot
from bot.chat.commands import require_admin
from bot.chat.errors import OUT_OF_DATE
from bot.chat.forms import Field, chosen, filled_in, show_form, text_box
from bot.chat.markup import code
from bot.chat.replies import defer_if_slow
from bot.chat.reply import Button, ChannelMenu, Menu
from bot.custom_ids import CustomId
from bot.errors import InputError
from bot.features.servers.chat.page import Control, Section, SettingsPage
from bot.features.servers.rules.settings import Changes, ServerSettings, Setting
from bot.features.servers.service.settings import Overview
from bot.locales import N_, _

T = TypeVar("T")


class SettingSection(Section, Generic[T]):
    """One setting's part of the page, and its line in the admins' log."""

    setting: Setting[T]
    row = ""  # A message with `{value}` in it. It is left out while the value is None.
    log_set = N_("{admin} set `{setting}` to {value}")
    log_cleared = N_("{admin} cleared `{setting}`")  # For None and False.

    @property
    def key(self) -> str:
        """The setting's name in custom_ids."""
        return self.setting.name.removesuffix("_id").replace("_", "-")

    def format(self, value: T) -> str:
        return code(str(value))

    async def rows(self, guild: discord.Guild, overview: Overview) -> list[str]:
        value = overview.settings[self.setting]
        return [_(self.row, value=self.format(value))] if self.row and value is not None else []

    def log_line(self, admin: str, value: T) -> str:
        line = self.log_cleared if value is None or value is False else self.log_set
        return _(line, admin=admin, setting=self.setting.name, value=self.format(value))


def setting_log_line(bot: WordLadderBot, admin: str, detail: str) -> str:
    """Words a log entry whose detail is a setting and its new value, such as `hour=9`."""
    name, _equals, text = detail.partition("=")
    for cog in bot.cogs.values():
        if isinstance(cog, SettingSection) and cog.setting.name == name:
            return cog.log_line(admin, cog.setting.parse(text))
    # Another release may have a setting that this one lacks.
    return _(SettingSection.log_set, admin=admin, setting=name, value=code(text))


class MenuSetting(SettingSection[T]):
    """It is chosen from a menu of `options`."""

    def __init__(self, bot: WordLadderBot, page: SettingsPage) -> None:
        super().__init__(bot, page)
        self.menu_id = CustomId(f"settings:choose:{self.key}")
        bot.router.add(self.menu_id, self._choose)

    def options(self) -> dict[str, str]:
        """Maps each value, as text, to its label."""
        return {}

    def changes_for(self, interaction: discord.Interaction, choice: str) -> Changes:
        if (options := self.options()) and choice not in options:
            raise InputError(_(OUT_OF_DATE))
        return self.setting.to(self.setting.parse(choice))

    async def controls(self, guild: discord.Guild, settings: ServerSettings) -> list[Control]:
        return [Menu(self.menu_id.of(), self.options(), str(settings[self.setting]))]

    async def _choose(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        changes = self.changes_for(interaction, chosen(interaction))
        await self.page.save_and_redraw(interaction, changes)


class ChannelSetting(MenuSetting[int | None]):
    """It is the ID of a channel, chosen from Discord's own menu."""

    placeholder = N_("Choose a channel")
    channel_types: Sequence[discord.ChannelType] = TAKE_MESSAGES

    def format(self, value: int | None) -> str:
        return f"<#{value}>"

    async def controls(self, guild: discord.Guild, settings: ServerSettings) -> list[Control]:
        channel = guild.get_channel_or_thread(settings[self.setting] or 0)
        return [ChannelMenu(self.menu_id.of(), _(self.placeholder), self.channel_types, channel)]


class SwitchSetting(SettingSection[bool]):
    """It is turned on and off with one button."""

    turn_on: str  # The button's two labels.
    turn_off: str

    def __init__(self, bot: WordLadderBot, page: SettingsPage) -> None:
        super().__init__(bot, page)
        self._button_id = CustomId(f"settings:switch:{self.key}", is_on=int)
        bot.router.add(self._button_id, self._switch)

    async def controls(self, guild: discord.Guild, settings: ServerSettings) -> list[Control]:
        if settings[self.setting]:
            return [Button(_(self.turn_off), self._button_id.of(0))]
        return [Button(_(self.turn_on), self._button_id.of(1))]

    async def _switch(self, interaction: discord.Interaction, is_on: int) -> None:
        require_admin(interaction)
        await self.page.save_and_redraw(interaction, self.setting.to(bool(is_on)))


class TextSetting(SettingSection[T]):
    """It is typed into a form, which a button opens."""

    label: str

    def __init__(self, bot: WordLadderBot, page: SettingsPage) -> None:
        super().__init__(bot, page)
        self._button_id = CustomId(f"settings:ask:{self.key}")
        self._form_id = CustomId(f"settings:answer:{self.key}")
        bot.router.add(self._button_id, self._ask)
        bot.router.add(self._form_id, self._answer)

    async def read(self, typed: str) -> T:
        """Returns the value that was typed, or raises an InputError."""
        raise NotImplementedError

    def text_box(self, server_id: int | None) -> Field:
        return text_box("text")

    async def controls(self, guild: discord.Guild, settings: ServerSettings) -> list[Control]:
        return [Button(_(self.label), self._button_id.of())]

    async def _ask(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        fields = {_(self.label): self.text_box(interaction.guild_id)}
        await show_form(interaction, _("Settings"), self._form_id.of(), fields)

    async def _answer(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        value = await defer_if_slow(interaction, self.read(filled_in(interaction)["text"]))
        await self.page.save_and_redraw(interaction, self.setting.to(value))
