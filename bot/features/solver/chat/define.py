"""`define`."""

import discord
from discord.app_commands import Choice, describe
from discord.ext import commands

from bot.chat.commands import hybrid
from bot.chat.markup import defined, listed_word
from bot.chat.origin import Context, server_id_of
from bot.chat.replies import MAX_CHOICES, defer_if_slow, send
from bot.chat.reply import Reply
from bot.engine.tokens import split_words
from bot.features.solver.chat.commands import asker_of
from bot.features.solver.rules import Definition
from bot.features.solver.service import SolverService
from bot.features.solver.wording import credit, why_no_meaning
from bot.locales import N_, _, in_public
from bot.sources.languages import shown_in_capitals


class DefineCog(commands.Cog):
    def __init__(self, service: SolverService) -> None:
        self._service = service

    @hybrid(N_("Say what a word means"), "word", "{start}", "word:{start}")
    @describe(word=N_("The word to look up"))
    async def define(self, ctx: Context, *, word: str) -> None:
        definition = await defer_if_slow(ctx, self._service.definition(asker_of(ctx), word))
        with in_public():
            await send(ctx, Reply(_answer(definition)))

    @define.autocomplete("word")
    async def _complete(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        start = "".join(split_words(typed))
        words = await self._service.complete(server_id_of(interaction), start, "", MAX_CHOICES)
        return [Choice(name=word, value=word) for word in words]


def _answer(definition: Definition) -> str:
    word, language = definition.word, definition.language
    if definition.meaning:
        link = defined(word, language, _("More on Wiktionary"))
        headword = shown_in_capitals(word, language)
        return f"**{headword}** · {definition.meaning}\n-# {credit()} {link}"
    why = why_no_meaning(definition, listed_word)
    if definition.is_rude:
        return why
    return f"{why}\n{defined(word, language, _('Look it up on Wiktionary'))}"
