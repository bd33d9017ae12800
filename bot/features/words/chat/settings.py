"""`settings length`, and what the settings page says of the server's words."""

from contextlib import suppress
from functools import partial
from typing import Literal

import discord
from discord.app_commands import describe

from bot.chat.client import WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.origin import Context
from bot.engine.puzzles.pool import DAILY_PARS
from bot.engine.words import ENGLISH
from bot.features.servers.chat.controls import MenuSetting
from bot.features.servers.chat.page import SettingsPage
from bot.features.servers.rules.settings import LANGUAGE
from bot.features.servers.service.settings import Overview
from bot.features.words.rules.settings import LENGTH
from bot.features.words.rules.vocabulary import daily_length
from bot.features.words.service.vocabularies import SECONDS_TO_FIND_PUZZLES, Vocabularies
from bot.locales import N_, _
from bot.runtime.workers import BusyError, TooMuchWorkError


class LengthSetting(MenuSetting[int]):
    setting = LENGTH
    position = 40

    def __init__(self, bot: WordLadderBot, page: SettingsPage, words: Vocabularies) -> None:
        super().__init__(bot, page)
        self._words = words

    @hybrid(
        N_("Set the word length, from the next puzzle on"),
        "3|4|5",
        "5",
        "length:5",
        takes_a_choice=True,
    )
    @describe(length=N_("The number of letters"))
    async def length(self, ctx: Context, length: Literal[3, 4, 5]) -> None:
        await self.page.save(ctx, LENGTH.to(length))

    def options(self) -> dict[str, str]:
        return {str(n): _("Words of {length} letters", length=n) for n in DAILY_PARS}

    async def rows(self, guild: discord.Guild, overview: Overview) -> list[str]:
        in_use = wanted = overview.settings[LENGTH]
        if not self._words.is_built_in(guild.id):
            with suppress(BusyError, TooMuchWorkError):  # The page is still worth showing.
                work = partial(daily_length, wanted)
                in_use = await self._words.use(guild.id, work, seconds=SECONDS_TO_FIND_PUZZLES)
        if in_use == wanted:
            return [_("Word length: {length}", length=wanted)]
        row = _(
            "Word length: {length}, since this server's words make no playable puzzle of {wanted} "
            "letters",
            length=in_use,
            wanted=wanted,
        )
        return [row]

    async def notes(self, guild: discord.Guild, overview: Overview) -> list[str]:
        if overview.settings[LANGUAGE] in (ENGLISH, await self._words.language(guild.id)):
            return []
        return [
            _(
                "⚠️ Your uploaded list stays in use. "
                "To switch to this language's built-in words, use `/words reset`."
            )
        ]
