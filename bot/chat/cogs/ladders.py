"""`ladder` and `neighbors`."""

from typing import Self

import discord
from discord.app_commands import Choice, describe
from discord.ext import commands

from bot.chat.hybrid import hybrid
from bot.chat.messages import ladders as messages
from bot.chat.replies import Context, can_attach, in_time, send, update
from bot.chat.router import Router
from bot.core.query import Query, one_word, parse_query, split_words
from bot.services.ladders import LadderService

MAX_CHOICES = 25
MAX_CHOICE_LENGTH = 100


class LadderArguments(commands.FlagConverter):
    """Slash gets these as options. By prefix they are free text, which our own parser reads."""

    start: str = commands.flag(description="The first word")
    end: str = commands.flag(description="The last word")
    everyday: bool = commands.flag(default=False, description="Use everyday words only")
    edits: bool = commands.flag(default=False, description="A step may add or drop a letter")
    avoid: str = commands.flag(default="", description="Words to leave out, such as cord,card")
    via: str = commands.flag(default="", description="A word to pass through")

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        query, self = parse_query(argument), cls()
        self.start, self.end = query.start, query.end
        self.everyday, self.edits = query.everyday, query.edits
        self.avoid, self.via = ",".join(query.avoid), query.via or ""
        return self

    def query(self) -> Query:
        return Query(
            one_word(self.start, "the start"),
            one_word(self.end, "the end"),
            self.everyday,
            self.edits,
            tuple(dict.fromkeys(split_words(self.avoid))),
            one_word(self.via, "via") if self.via else None,
        )


class Ladders(commands.Cog):
    def __init__(self, service: LadderService, router: Router) -> None:
        self._service = service
        router.add(messages.PAGE_BUTTON, self._turn_page)
        router.add(messages.MAP_BUTTON, self._show_map)

    @hybrid(
        usage="start end [everyday] [edits] [avoid:a,b] [via:word]",
        example="cold warm",
        slash_example="start:cold end:warm",
    )
    async def ladder(self, ctx: Context, *, arguments: LadderArguments) -> None:
        """Find the shortest ladder between two words"""
        answer = await in_time(ctx, self._service.page(arguments.query()))
        await send(ctx, messages.ladder_message(answer))

    @hybrid(usage="word", example="cold", slash_example="word:cold", aliases=["neighbours"])
    @describe(word="The word to start from")
    async def neighbors(self, ctx: Context, *, word: str) -> None:
        """List the words one step away from a word"""
        answer = await in_time(ctx, self._service.neighbors(one_word(word, "neighbors")))
        await send(ctx, messages.neighbors_message(answer))

    @ladder.autocomplete("start")
    @neighbors.autocomplete("word")
    async def _complete_word(self, _: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self._choices("".join(split_words(typed)), length=None)

    @ladder.autocomplete("end")
    @ladder.autocomplete("via")
    async def _complete_rung(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await self._choices("".join(split_words(typed)), _rung_length(interaction))

    @ladder.autocomplete("avoid")
    async def _complete_list(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        words = split_words(typed)
        last = words.pop() if words and not typed.endswith((",", " ")) else ""
        return await self._choices(last, _rung_length(interaction), *words)

    async def _choices(self, typed: str, length: int | None, *earlier: str) -> list[Choice[str]]:
        words = await self._service.complete(typed, length, MAX_CHOICES)
        values = [",".join([*earlier, word]) for word in words]
        return [Choice(name=v, value=v) for v in values if len(v) <= MAX_CHOICE_LENGTH]

    async def _turn_page(
        self, interaction: discord.Interaction, start: str, end: str, page: str
    ) -> None:
        work = self._service.page(_query_behind(interaction, start, end), int(page))
        await update(interaction, messages.ladder_message(await in_time(interaction, work)))

    async def _show_map(self, interaction: discord.Interaction, start: str, end: str) -> None:
        work = self._service.map(_query_behind(interaction, start, end), can_attach(interaction))
        answer = await in_time(interaction, work, private=True)
        await send(interaction, messages.map_message(answer), private=True)


def _rung_length(interaction: discord.Interaction) -> int | None:
    """The length that the other words must have, once the start is filled in."""
    filled = interaction.namespace
    return None if filled.edits else len("".join(split_words(filled.start or ""))) or None


def _query_behind(interaction: discord.Interaction, start: str, end: str) -> Query:
    text = interaction.message.content if interaction.message else ""
    return messages.query_behind(text, start, end)
