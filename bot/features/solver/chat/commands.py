"""`ladder`, `neighbors` and `define`."""

from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import TYPE_CHECKING, Any, Self

import discord
from discord.app_commands import Choice, describe
from discord.ext import commands

from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.origin import (
    Context,
    Source,
    can_attach,
    is_direct_message,
    is_private_message,
    server_id_of,
    user_of,
)
from bot.chat.replies import (
    MAX_CHOICES,
    as_the_message_is,
    defer_if_slow,
    send,
    send_privately,
    send_privately_when_ready,
    update,
)
from bot.chat.reply import Reply
from bot.engine.query import Query, parse_query, query_from
from bot.engine.tokens import cased_for, may_be_respelled, one_word, split_words
from bot.errors import InputError
from bot.features.play.service.modes import Modes
from bot.features.solver.chat import messages
from bot.features.solver.rules import Question, TooManyAvoidedError
from bot.features.solver.service import SolverService, Spoilers
from bot.locales import N_, _, in_public

MAX_CHOICE_LENGTH = 100


class LadderArguments(commands.FlagConverter):
    """Slash gets these as options. By prefix they are free text, which our own parser reads."""

    start: str = commands.flag(description=N_("The first word"))
    end: str = commands.flag(description=N_("The last word"))
    everyday: bool = commands.flag(default=False, description=N_("Use everyday words only"))
    edits: bool = commands.flag(default=False, description=N_("A step may add or drop a letter"))
    avoid: str = commands.flag(default="", description=N_("Words to leave out, such as cord,card"))
    via: str = commands.flag(default="", description=N_("A word to pass through"))
    if TYPE_CHECKING:  # At run time, discord.py would take the annotation for an option.
        _typed: str | None
    _typed = None

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        self = cls()
        self._typed = argument
        return self

    def query(self, language: str) -> Query:
        cased = partial(cased_for, language)
        if self._typed is not None:
            return parse_query(cased(self._typed))
        start, end, avoid, via = map(cased, (self.start, self.end, self.avoid, self.via))
        return query_from(start, end, self.everyday, self.edits, avoid, via or None)


class SolverCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, service: SolverService, modes: Modes) -> None:
        self._modes = modes
        self._service = service
        bot.router.add(messages.SHOW_LADDER, self._show_ladder)
        bot.router.add(messages.SHOW_NEIGHBORS, self._show_neighbors)
        bot.router.add(messages.SHOW_PAGE, self._turn_page)
        bot.router.add(messages.SHOW_MAP, self._show_map)
        bot.error_wording[TooManyAvoidedError] = messages.too_many_avoided
        bot.help_lines += [
            HelpLine(
                N_("`/ladder` the shortest way between two words"), (Topic.FIRST, Topic.TOOLS)
            ),
            HelpLine(
                N_("`/neighbors` `/define` a word's next steps, and its meaning"), (Topic.TOOLS,)
            ),
        ]

    @hybrid(
        N_("Find the shortest ladder between two words"),
        "start end [everyday] [edits] [avoid:a,b] [via:word]",
        "{start} {end}",
        "start:{start} end:{end}",
    )
    async def ladder(self, ctx: Context, *, arguments: LadderArguments) -> None:
        await self._ask(ctx, arguments.query(await self._service.language(_asker_of(ctx))))

    @hybrid(
        N_("List the words one step away from a word"),
        "word",
        "{start}",
        "word:{start}",
        aliases=["neighbours", "neighbor", "neighbour"],
    )
    @describe(word=N_("The word to start from"))
    async def neighbors(self, ctx: Context, *, word: str) -> None:
        typed = cased_for(await self._service.language(_asker_of(ctx)), word)
        await self._ask(ctx, one_word(typed, "neighbors"))

    @hybrid(N_("Say what a word means"), "word", "{start}", "word:{start}")
    @describe(word=N_("The word to look up"))
    async def define(self, ctx: Context, *, word: str) -> None:
        definition = await defer_if_slow(ctx, self._service.definition(_asker_of(ctx), word))
        with in_public():
            await send(ctx, messages.definition_message(definition))

    @ladder.autocomplete("start")
    @define.autocomplete("word")
    @neighbors.autocomplete("word")
    async def _complete_word(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await self._choices(interaction, "".join(split_words(typed)), start="")

    @ladder.autocomplete("end")
    @ladder.autocomplete("via")
    async def _complete_later_word(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return await self._choices(interaction, "".join(split_words(typed)), _start(interaction))

    @ladder.autocomplete("avoid")
    async def _complete_list(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        words = split_words(typed)
        last = words.pop() if words and not typed.endswith((",", " ")) else ""
        return await self._choices(interaction, last, _start(interaction), *words)

    async def _choices(
        self, source: Source, typed: str, start: str, *earlier: str
    ) -> list[Choice[str]]:
        words = await self._service.complete(server_id_of(source), typed, start, MAX_CHOICES)
        values = [",".join([*earlier, word]) for word in words]
        return [Choice(name=v, value=v) for v in values if len(v) <= MAX_CHOICE_LENGTH]

    async def _ask(self, ctx: Context, question: Question) -> None:
        """Answers a question. One that could spoil an open puzzle is answered only in private."""
        words = [question] if isinstance(question, str) else question.words
        if any(map(may_be_respelled, words)):  # The guard must see the words that the solver will.
            work = self._service.spelled(_asker_of(ctx), question)
            question = await defer_if_slow(ctx, work)
        spoilers = await self._spoilers_in(ctx, question)

        async def answer() -> Reply:
            return await self._end_hunts_after(ctx, spoilers, self._answer(ctx, question))

        if spoilers.unfinished:
            warning = messages.spoiler_warning(spoilers.unfinished, self._modes)
            await send(ctx, warning, discreet=True)
        elif not spoilers.needs_privacy:
            with in_public():
                await send(ctx, await defer_if_slow(ctx, answer()))
        elif ctx.interaction:
            await send_privately_when_ready(ctx.interaction, answer())
        elif is_direct_message(ctx):
            await send(ctx, await answer())
        else:
            if isinstance(question, Query):
                question = await self._service.validated(_asker_of(ctx), question)
            await send(ctx, messages.held_back_message(question, ctx.author.id, spoilers))

    async def _answer(self, source: Source, question: Question, page: int = 0) -> Reply:
        server_id = _asker_of(source)
        if isinstance(question, str):
            return messages.neighbors_message(await self._service.neighbors(server_id, question))
        return messages.ladder_message(await self._service.page(server_id, question, page))

    async def _end_hunts_after(
        self, source: Source, spoilers: Spoilers, work: Awaitable[Reply]
    ) -> Reply:
        """Gets the answer, and ends the asker's hunt of any puzzle that it gives away."""
        answer = await work
        has_ended = await self._service.end_hunts(spoilers, user_of(source).id)
        return messages.with_end_of_hunt(answer) if has_ended else answer

    async def _turn_page(
        self, interaction: discord.Interaction, start: str, end: str, page: int
    ) -> None:
        """Turns the page, checking for spoilers again, since a puzzle may have opened meanwhile."""
        query = _query_of_button(interaction, start, end)
        spoilers = await self._spoilers_in(interaction, query)
        if spoilers.unfinished:
            await send_privately(
                interaction, messages.spoiler_warning(spoilers.unfinished, self._modes)
            )
            return
        answer = self._end_hunts_after(
            interaction, spoilers, self._answer(interaction, query, page)
        )
        if spoilers.needs_privacy and not is_private_message(interaction):
            await send_privately_when_ready(interaction, answer)
        else:
            with as_the_message_is(interaction):
                await update(interaction, await defer_if_slow(interaction, answer))

    async def _show_map(self, interaction: discord.Interaction, start: str, end: str) -> None:
        query = _query_of_button(interaction, start, end)

        async def drawn() -> Reply:
            asker = _asker_of(interaction)
            route = await self._service.map(asker, query)
            draw = partial(self._service.in_worker, asker)
            return await messages.map_message(route, draw if can_attach(interaction) else None)

        await self._reveal(interaction, query, drawn)

    async def _show_ladder(
        self, interaction: discord.Interaction, start: str, end: str, asker: int
    ) -> None:
        await self._reveal_to_asker(interaction, _query_of_button(interaction, start, end), asker)

    async def _show_neighbors(
        self, interaction: discord.Interaction, word: str, asker: int
    ) -> None:
        await self._reveal_to_asker(interaction, word, asker)

    async def _reveal_to_asker(
        self, interaction: discord.Interaction, question: Question, asker_id: int
    ) -> None:
        if interaction.user.id != asker_id:
            raise InputError(_("That answer is only for the person who asked."))
        await self._reveal(interaction, question, partial(self._answer, interaction, question))

    async def _reveal(
        self,
        interaction: discord.Interaction,
        question: Question,
        answer: Callable[[], Coroutine[Any, Any, Reply]],
    ) -> None:
        """Answers in private, unless that would spoil a puzzle that they have not finished."""
        spoilers = await self._spoilers_in(interaction, question, private=True)
        if spoilers.unfinished:
            await send_privately(
                interaction, messages.spoiler_warning(spoilers.unfinished, self._modes)
            )
        else:
            work = self._end_hunts_after(interaction, spoilers, answer())
            await send_privately_when_ready(interaction, work)

    async def _spoilers_in(
        self, source: Source, question: Question, private: bool = False
    ) -> Spoilers:
        check = self._service.spoilers_in(question, server_id_of(source), user_of(source).id)
        return await defer_if_slow(source, check, private=private)


def _asker_of(source: Source) -> int:
    """Whose words and share of the workers to use. Outside a server, each user has their own."""
    return server_id_of(source) or user_of(source).id


def _start(interaction: discord.Interaction) -> str:
    """The first word, if it is filled in and the others must be as long."""
    filled = interaction.namespace
    return "" if filled.edits else "".join(split_words(filled.start or ""))


def _query_of_button(interaction: discord.Interaction, start: str, end: str) -> Query:
    text = interaction.message.content if interaction.message else ""
    return messages.query_from_message(text, start, end)
