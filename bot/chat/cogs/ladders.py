"""`ladder` and `neighbors`."""

from asyncio import to_thread

import discord
from discord.app_commands import Choice, describe
from discord.ext import commands

from bot.chat.arguments import LadderArguments
from bot.chat.hybrid import hybrid
from bot.chat.messages import ladders as messages
from bot.chat.messages.cards import spoiler_warning
from bot.chat.messages.reply import Reply
from bot.chat.origin import Context, Source, can_attach, is_private_message, place_of, user_of
from bot.chat.replies import MAX_CHOICES, in_time, send, update, whisper, whisper_in_time
from bot.chat.router import Router
from bot.core.guard import Spoiler
from bot.engine.query import Query
from bot.engine.tokens import one_word, split_words
from bot.errors import InputError
from bot.services.ladders import LadderService
from bot.services.spoilers import SpoilerService

MAX_CHOICE_LENGTH = 100


class Ladders(commands.Cog):
    def __init__(self, service: LadderService, spoilers: SpoilerService, router: Router) -> None:
        self._service = service
        self._spoilers = spoilers
        router.add(messages.SHOW_LADDER_BUTTON, self._show_ladder)
        router.add(messages.SHOW_NEIGHBORS_BUTTON, self._show_neighbors)
        router.add(messages.PAGE_BUTTON, self._turn_page)
        router.add(messages.MAP_BUTTON, self._show_map)

    @hybrid(
        usage="start end [everyday] [edits] [avoid:a,b] [via:word]",
        example="cold warm",
        slash_example="start:cold end:warm",
    )
    async def ladder(self, ctx: Context, *, arguments: LadderArguments) -> None:
        """Find the shortest ladder between two words"""
        await self._ask(ctx, arguments.query())

    @hybrid(
        usage="word",
        example="cold",
        slash_example="word:cold",
        aliases=["neighbours", "neighbor", "neighbour"],
    )
    @describe(word="The word to start from")
    async def neighbors(self, ctx: Context, *, word: str) -> None:
        """List the words one step away from a word"""
        await self._ask(ctx, one_word(word, "neighbors"))

    @ladder.autocomplete("start")
    @neighbors.autocomplete("word")
    async def _complete_word(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await self._choices(interaction, "".join(split_words(typed)), length=None)

    @ladder.autocomplete("end")
    @ladder.autocomplete("via")
    async def _complete_rung(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await self._choices(
            interaction, "".join(split_words(typed)), _rung_length(interaction)
        )

    @ladder.autocomplete("avoid")
    async def _complete_list(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        words = split_words(typed)
        last = words.pop() if words and not typed.endswith((",", " ")) else ""
        return await self._choices(interaction, last, _rung_length(interaction), *words)

    async def _choices(
        self, source: Source, typed: str, length: int | None, *earlier: str
    ) -> list[Choice[str]]:
        words = await self._service.complete(place_of(source), typed, length, MAX_CHOICES)
        values = [",".join([*earlier, word]) for word in words]
        return [Choice(name=v, value=v) for v in values if len(v) <= MAX_CHOICE_LENGTH]

    async def _ask(self, ctx: Context, question: Query | str) -> None:
        spoiler = await self._spoiler(ctx, question)
        if spoiler and spoiler.is_withheld:
            await send(ctx, spoiler_warning(spoiler), discreet=True)
        elif spoiler and ctx.interaction:
            await whisper_in_time(ctx.interaction, self._answer(ctx, question))
        elif spoiler and ctx.guild:
            if isinstance(question, Query):
                question = await self._service.vetted(ctx.guild.id, question)
            await send(ctx, messages.held_back_message(question, ctx.author.id))
        else:
            await send(ctx, await in_time(ctx, self._answer(ctx, question)))

    async def _answer(self, source: Source, question: Query | str, page: int = 0) -> Reply:
        place = place_of(source)
        if isinstance(question, str):
            return messages.neighbors_message(await self._service.neighbors(place, question))
        return messages.ladder_message(await self._service.page(place, question, page))

    async def _turn_page(
        self, interaction: discord.Interaction, start: str, end: str, page: str
    ) -> None:
        """The message may be older than a puzzle that it touches."""
        query = _query_behind(interaction, start, end)
        spoiler = await self._spoiler(interaction, query)
        if spoiler and spoiler.is_withheld:
            await whisper(interaction, spoiler_warning(spoiler))
        elif spoiler and not is_private_message(interaction):
            await whisper_in_time(interaction, self._answer(interaction, query, int(page)))
        else:
            await update(
                interaction, await in_time(interaction, self._answer(interaction, query, int(page)))
            )

    async def _show_map(self, interaction: discord.Interaction, start: str, end: str) -> None:
        query = _query_behind(interaction, start, end)

        async def drawn() -> Reply:
            route = await self._service.map(place_of(interaction), query)
            return await to_thread(messages.map_message, route, can_attach(interaction))

        if await self._may_see(interaction, query):
            await whisper_in_time(interaction, drawn())

    async def _show_ladder(
        self, interaction: discord.Interaction, start: str, end: str, asker: str
    ) -> None:
        await self._reveal(interaction, _query_behind(interaction, start, end), int(asker))

    async def _show_neighbors(
        self, interaction: discord.Interaction, word: str, asker: str
    ) -> None:
        await self._reveal(interaction, word, int(asker))

    async def _reveal(
        self, interaction: discord.Interaction, question: Query | str, asker_id: int
    ) -> None:
        if interaction.user.id != asker_id:
            raise InputError("That answer is only for the person who asked.")
        if await self._may_see(interaction, question):
            await whisper_in_time(interaction, self._answer(interaction, question))

    async def _may_see(self, interaction: discord.Interaction, question: Query | str) -> bool:
        """If not, this has told them why."""
        spoiler = await self._spoiler(interaction, question)
        if spoiler and spoiler.is_withheld:
            await whisper(interaction, spoiler_warning(spoiler))
            return False
        return True

    async def _spoiler(self, source: Source, question: Query | str) -> Spoiler | None:
        return await self._spoilers.check(question, place_of(source), user_of(source).id)


def _rung_length(interaction: discord.Interaction) -> int | None:
    """The length that the other words must have, once the start is filled in."""
    filled = interaction.namespace
    return None if filled.edits else len("".join(split_words(filled.start or ""))) or None


def _query_behind(interaction: discord.Interaction, start: str, end: str) -> Query:
    text = interaction.message.content if interaction.message else ""
    return messages.query_behind(text, start, end)
