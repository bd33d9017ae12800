"""Answering questions about words. Any work that could take long runs in a thread."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.core import answers
from bot.core.answers import LadderPage, Neighbors, NoLadder
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles import LENGTHS
from bot.engine.query import Query
from bot.engine.route_map import RouteMap
from bot.engine.suggest import completions
from bot.services.vocabularies import Vocabularies

T = TypeVar("T")


class LadderService:
    """Each answer is in the words of the server given, or with none in the built-in words."""

    def __init__(self, vocabularies: Vocabularies) -> None:
        self._vocabularies = vocabularies

    async def page(self, server_id: int | None, query: Query, page: int) -> LadderPage | NoLadder:
        english = self._vocabularies.built_in.lexicon
        if page == 0 and self._vocabularies.is_built_in(server_id) and _is_quick(query, english):
            return answers.ladder_page(query, page, english)
        return await self._ask(server_id, partial(answers.ladder_page, query, page))

    async def vetted(self, server_id: int | None, query: Query) -> Query:
        return await self._ask(server_id, partial(answers.vetted, query))

    async def map(self, server_id: int | None, query: Query) -> RouteMap | NoLadder:
        return await self._ask(server_id, partial(answers.map_of, query))

    async def neighbors(self, server_id: int | None, word: str) -> Neighbors:
        return await self._ask(server_id, partial(answers.neighbors_of, word))

    async def complete(
        self, server_id: int | None, typed: str, length: int | None, limit: int
    ) -> list[str]:
        return await self._ask(server_id, lambda words: completions(words, typed, length, limit))

    async def _ask(self, server_id: int | None, question: Callable[[Lexicon], T]) -> T:
        return await self._vocabularies.use(server_id, lambda words: question(words.lexicon))


def _is_quick(query: Query, english: Lexicon) -> bool:
    """A plain search of an index built at start-up, which is as quick as a trip to a thread."""
    start, end = query.start, query.end
    is_indexed = len(start) == len(end) and len(start) in LENGTHS
    return query == Query(start, end) and is_indexed and start in english and end in english
