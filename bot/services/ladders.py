"""Answering questions about words. Any work that could take long runs in a thread."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TypeVar

from bot.core import solver
from bot.core.lexicon import Lexicon
from bot.core.phrases import Phrase, masked
from bot.core.puzzles import LENGTHS
from bot.core.query import Query, UsageError
from bot.core.route_map import RouteMap, route_map
from bot.core.solver import Solution
from bot.core.suggest import completions
from bot.render.route_map import draw_route_map
from bot.render.style import can_draw
from bot.services.vocabularies import Vocabularies

T = TypeVar("T")

MAX_AVOIDED = 20


@dataclass(frozen=True, slots=True)
class LadderPage:
    """One of the shortest ladders. `query` avoids listed words only; `ignored` has the others."""

    query: Query
    ladder: list[str]
    page: int
    count: int
    rare: frozenset[str]
    needs_rare_word: bool
    everyday_ladder: list[str]
    ignored: list[str]


@dataclass(frozen=True, slots=True)
class NoLadder:
    reason: Phrase


@dataclass(frozen=True, slots=True)
class DrawnMap:
    route: RouteMap
    png: bytes | None


@dataclass(frozen=True, slots=True)
class Neighbors:
    word: str
    everyday: list[str]
    rare: list[str]


class LadderService:
    """Each answer is in the words of the server given, or with none in the built-in words."""

    def __init__(self, vocabularies: Vocabularies) -> None:
        self._vocabularies = vocabularies

    async def page(self, server_id: int | None, query: Query, page: int) -> LadderPage | NoLadder:
        english = self._vocabularies.built_in.lexicon
        if page == 0 and self._vocabularies.is_built_in(server_id) and _is_quick(query, english):
            return _page(query, page, english)
        return await self._ask(server_id, partial(_page, query, page))

    async def vetted(self, server_id: int | None, query: Query) -> Query:
        """The query with listed words only, which are safe to repeat. Raises if it is no good."""

        def vet(lexicon: Lexicon) -> Query:
            solver.check_query(lexicon, query)
            return _avoiding_listed_words(query, lexicon)

        return await self._ask(server_id, vet)

    async def map(
        self, server_id: int | None, query: Query, as_picture: bool
    ) -> DrawnMap | NoLadder:
        return await self._ask(server_id, partial(_map, query, as_picture))

    async def neighbors(self, server_id: int | None, word: str) -> Neighbors:
        return await self._ask(server_id, partial(_neighbors, word))

    async def complete(
        self, server_id: int | None, typed: str, length: int | None, limit: int
    ) -> list[str]:
        return await self._ask(server_id, lambda words: completions(words, typed, length, limit))

    async def _ask(self, server_id: int | None, question: Callable[[Lexicon], T]) -> T:
        return await self._vocabularies.use(server_id, lambda words: question(words.lexicon))


def _is_quick(query: Query, english: Lexicon) -> bool:
    """A plain search of an index built at start-up, which costs less than a trip to a thread."""
    start, end = query.start, query.end
    is_indexed = len(start) == len(end) and len(start) in LENGTHS
    return query == Query(start, end) and is_indexed and start in english and end in english


def _avoiding_listed_words(query: Query, lexicon: Lexicon) -> Query:
    if len(query.avoid) > MAX_AVOIDED:
        raise UsageError(f"I can avoid up to {MAX_AVOIDED} words, not {len(query.avoid)}.")
    return query._replace(avoid=tuple(word for word in query.avoid if word in lexicon))


def _page(asked: Query, page: int, lexicon: Lexicon) -> LadderPage | NoLadder:
    query = _avoiding_listed_words(asked, lexicon)
    solution = Solution(lexicon, query)
    if not solution.count:
        return NoLadder(solution.obstacle())
    page = min(page, solution.count - 1)  # The word list may have changed since page 1.
    ladder = next(islice(solution.ladders(), page, None))
    needs_rare_word = not all(map(lexicon.is_everyday, set(solution.best) - set(query.stops)))
    return LadderPage(
        query,
        ladder,
        page,
        solution.count,
        rare=frozenset(word for word in ladder if not lexicon.is_everyday(word)) - lexicon.quiet,
        needs_rare_word=needs_rare_word,
        everyday_ladder=(
            Solution(lexicon, query._replace(everyday=True)).best if needs_rare_word else []
        ),
        ignored=[masked(word, lexicon.blocked) for word in asked.avoid if word not in lexicon],
    )


def _map(query: Query, as_picture: bool, lexicon: Lexicon) -> DrawnMap | NoLadder:
    solution = Solution(lexicon, query)
    if not solution.count:
        return NoLadder(solution.obstacle())
    route = route_map(solution, query.options)
    is_drawn = as_picture and can_draw(word for layer in route.layers for word in layer)
    return DrawnMap(route, draw_route_map(route) if is_drawn else None)


def _neighbors(word: str, lexicon: Lexicon) -> Neighbors:
    found = solver.neighbors(lexicon, word)
    everyday = [other for other in found if lexicon.is_everyday(other)]
    return Neighbors(word, everyday, [other for other in found if not lexicon.is_everyday(other)])
