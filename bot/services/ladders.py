"""Answering questions about words. The work runs in threads, never on the event loop."""

from asyncio import to_thread
from dataclasses import dataclass, replace
from itertools import islice

from bot.core import solver
from bot.core.lexicon import Lexicon
from bot.core.phrases import Phrase
from bot.core.query import Query, UsageError
from bot.core.route_map import RouteMap, route_map
from bot.core.solver import Solution
from bot.core.suggest import completions
from bot.render.route_map import draw_route_map

MAX_AVOIDED = 20
COMMON_LENGTHS = range(3, 7)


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
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon

    async def warm_up(self) -> None:
        """Index the lengths that most people ask about, so that the first of them does not wait."""
        for length in COMMON_LENGTHS:
            await to_thread(self._lexicon.links, length)

    async def page(self, query: Query, page: int = 0) -> LadderPage | NoLadder:
        return await to_thread(self._page, query, page)

    async def vetted(self, query: Query) -> Query:
        """The query with listed words only, which are safe to repeat. Raises if it is no good."""
        return await to_thread(self._vetted, query)

    async def map(self, query: Query, as_picture: bool) -> DrawnMap | NoLadder:
        return await to_thread(self._map, query, as_picture)

    async def neighbors(self, word: str) -> Neighbors:
        found = await to_thread(solver.neighbors, self._lexicon, word)
        everyday = [other for other in found if self._lexicon.is_everyday(other)]
        return Neighbors(word, everyday, [other for other in found if other not in everyday])

    async def complete(self, typed: str, length: int | None, limit: int) -> list[str]:
        return await to_thread(completions, self._lexicon, typed, length, limit)

    def _vetted(self, query: Query) -> Query:
        if len(query.avoid) > MAX_AVOIDED:
            raise UsageError(f"I can avoid up to {MAX_AVOIDED} words, not {len(query.avoid)}.")
        solver.check_query(self._lexicon, query)
        return replace(query, avoid=tuple(word for word in query.avoid if word in self._lexicon))

    def _page(self, asked: Query, page: int) -> LadderPage | NoLadder:
        lexicon = self._lexicon
        query = self._vetted(asked)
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
            rare=frozenset(w for w in ladder if not lexicon.is_everyday(w)) - lexicon.quiet,
            needs_rare_word=needs_rare_word,
            everyday_ladder=(
                Solution(lexicon, replace(query, everyday=True)).best if needs_rare_word else []
            ),
            ignored=[w for w in asked.avoid if w not in lexicon],
        )

    def _map(self, query: Query, as_picture: bool) -> DrawnMap | NoLadder:
        solution = Solution(self._lexicon, query)
        if not solution.count:
            return NoLadder(solution.obstacle())
        route = route_map(solution, query.options)
        return DrawnMap(route, draw_route_map(route) if as_picture else None)
