"""Answering questions about words. Any work that could take long runs in a thread."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.db.errors import StorageError
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles import LENGTHS
from bot.engine.query import Query
from bot.engine.route_map import RouteMap
from bot.engine.solver import Obstacle
from bot.engine.spoilers import touches
from bot.engine.suggest import completions
from bot.features.play.rules.game import OpenPuzzle
from bot.features.play.service.puzzles import OpenPuzzleSearch, PuzzleService
from bot.features.solver import rules
from bot.features.solver.rules import LadderPage, Neighbors, Question
from bot.features.words.service.vocabularies import Vocabularies
from bot.runtime.context import Runtime

log = logging.getLogger(__name__)
T = TypeVar("T")


class SolverService:
    """Answers from the given server's words, or from the built-in words if there is no server."""

    def __init__(
        self, runtime: Runtime, vocabularies: Vocabularies, puzzles: PuzzleService
    ) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._vocabularies = vocabularies
        self._puzzles = puzzles

    async def page(self, server_id: int | None, query: Query, page: int) -> LadderPage | Obstacle:
        english = self._vocabularies.built_in.lexicon
        if page == 0 and self._vocabularies.is_built_in(server_id) and _is_quick(query, english):
            return rules.ladder_page(query, page, english)
        return await self._ask(server_id, partial(rules.ladder_page, query, page))

    async def validated(self, server_id: int | None, query: Query) -> Query:
        return await self._ask(server_id, partial(rules.validated, query))

    async def map(self, server_id: int | None, query: Query) -> RouteMap | Obstacle:
        return await self._ask(server_id, partial(rules.map_of, query))

    async def neighbors(self, server_id: int | None, word: str) -> Neighbors:
        return await self._ask(server_id, partial(rules.neighbors_of, word))

    async def complete(
        self, server_id: int | None, typed: str, length: int | None, limit: int
    ) -> list[str]:
        return await self._ask(server_id, lambda words: completions(words, typed, length, limit))

    async def spoiled_by(
        self, question: Question, server_id: int | None, user_id: int
    ) -> OpenPuzzle | None:
        """The open puzzle that an answer would give away, preferring one not yet finished."""
        search = OpenPuzzleSearch(server_id, user_id, self._clock(), partial(touches, question))
        try:
            touched = await self._database.read(lambda db: self._puzzles.open_puzzles(db, search))
        except StorageError as error:  # The guard is only a deterrent, so the solver goes on.
            log.warning("Cannot check for spoilers: %s", error)
            return None
        return max(touched, key=lambda puzzle: puzzle.is_unfinished, default=None)

    async def _ask(self, server_id: int | None, question: Callable[[Lexicon], T]) -> T:
        return await self._vocabularies.use(server_id, lambda words: question(words.lexicon))


def _is_quick(query: Query, english: Lexicon) -> bool:
    """Whether this is a plain search of an index built at start-up, too quick to need a thread."""
    start, end = query.start, query.end
    is_indexed = len(start) == len(end) and len(start) in LENGTHS
    return query == Query(start, end) and is_indexed and start in english and end in english
