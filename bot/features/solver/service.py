"""Answering questions about words. Every search runs in a thread or a worker."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple, TypeVar

from bot.db.errors import StorageError
from bot.db.session import Session
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles.pool import LENGTHS
from bot.engine.query import Query
from bot.engine.route_map import RouteMap
from bot.engine.solver import Obstacle
from bot.engine.spoilers import touches
from bot.engine.tokens import split_words
from bot.features.hunts.service import HuntService
from bot.features.play.rules.game import OpenPuzzle
from bot.features.play.rules.requests import OpenPuzzleSearch
from bot.features.play.service.puzzles import PuzzleService
from bot.features.play.store import games
from bot.features.solver import rules
from bot.features.solver.rules import Definition, LadderPage, Neighbors, Question
from bot.features.words.rules.vocabulary import Vocabulary
from bot.features.words.service.vocabularies import Vocabularies
from bot.runtime.clock import WrongClockError
from bot.runtime.context import Runtime
from bot.runtime.workers import BusyError, TooMuchWorkError
from bot.sources.languages import all_shown
from bot.sources.meanings import meaning_of

log = logging.getLogger(__name__)
T = TypeVar("T")

SECONDS_TO_COMPLETE = 2
SECONDS_TO_GUARD = 2  # Any longer, and the answer would miss Discord's deadline.


class Spoilers(NamedTuple):
    """The puzzles that an answer would give away. `finished` has the IDs of the asker's own.

    `is_unchecked` means that the database or the clock failed, so any puzzle may be affected.
    """

    open: list[OpenPuzzle]
    finished: list[int]
    is_unchecked: bool = False

    @property
    def needs_privacy(self) -> bool:
        return self.is_unchecked or bool(self.open)

    @property
    def unfinished(self) -> OpenPuzzle | None:
        """One of the open puzzles that the asker has not finished."""
        return next((puzzle for puzzle in self.open if puzzle.is_unfinished), None)


class SolverService:
    """Answers from the given server's words, or from the built-in words if there is no server."""

    def __init__(
        self,
        runtime: Runtime,
        vocabularies: Vocabularies,
        puzzles: PuzzleService,
        hunts: HuntService,
    ) -> None:
        self._hunts = hunts
        self._database = runtime.database
        self._workers = runtime.workers
        self._clock = runtime.clock
        self._vocabularies = vocabularies
        self._puzzles = puzzles

    async def language(self, server_id: int | None) -> str:
        return await self._vocabularies.language(server_id)

    async def spelled(self, server_id: int | None, question: Question) -> Question:
        """Returns the question in the letters of the server's list."""
        return await self._ask(server_id, partial(rules.spelled, question), is_costly=False)

    async def page(self, server_id: int | None, query: Query, page: int) -> LadderPage | Obstacle:
        is_costly = query.edits or query.via is not None or _has_long(query.stops)
        return await self._ask(server_id, partial(rules.ladder_page, query, page), is_costly)

    async def validated(self, server_id: int | None, query: Query) -> Query:
        return await self._ask(server_id, partial(rules.validated, query), _has_long(query.stops))

    async def map(self, server_id: int | None, query: Query) -> RouteMap | Obstacle:
        return await self._ask(server_id, partial(rules.map_of, query), is_costly=True)

    async def in_worker(self, server_id: int | None, work: Callable[[], T]) -> T:
        """Runs a front end's costly work, such as drawing a map, out of the server's share."""
        return await self._workers.run(server_id, work)

    async def neighbors(self, server_id: int | None, word: str) -> Neighbors:
        return await self._ask(server_id, partial(rules.neighbors_of, word), _has_long([word]))

    async def definition(self, server_id: int | None, typed: str) -> Definition:
        define = partial(rules.definition_of, typed, meaning_of)
        return await self._ask(server_id, define, _has_long(["".join(split_words(typed))]))

    async def complete(
        self, server_id: int | None, typed: str, start: str, limit: int
    ) -> list[str]:
        """Suggests nothing rather than keep someone waiting as they type."""
        try:
            async with asyncio.timeout(SECONDS_TO_COMPLETE):
                complete = partial(rules.completions_of, typed, start, limit)
                return await self._ask(server_id, partial(_shown, complete), is_costly=False)
        except (BusyError, TimeoutError, TooMuchWorkError):
            return []

    async def spoilers_in(
        self, question: Question, server_id: int | None, user_id: int
    ) -> Spoilers:
        def find(db: Session) -> Spoilers:
            search = OpenPuzzleSearch(server_id, user_id, self._clock(), partial(touches, question))
            finished = []
            if isinstance(question, Query):
                finished = games.recently_finished(db, user_id, question.start, question.end)
            return Spoilers(self._puzzles.open_puzzles(db, search), finished)

        try:
            async with asyncio.timeout(SECONDS_TO_GUARD):
                return await self._database.read(find)
        except (StorageError, TimeoutError, WrongClockError) as error:
            log.warning("Cannot check for spoilers: %r", error)
            return Spoilers([], [], is_unchecked=True)

    async def end_hunts(self, spoilers: Spoilers, user_id: int) -> bool:
        """Ends the asker's hunts of those puzzles. Returns whether any was still going."""
        puzzle_ids = {*spoilers.finished, *(each.puzzle_id for each in spoilers.open)}
        ended = False
        with suppress(StorageError):  # The solver works without the database.
            for puzzle_id in puzzle_ids:
                ended |= await self._hunts.end(puzzle_id, user_id)
        return ended

    async def _ask(
        self, server_id: int | None, question: Callable[[Lexicon], T], is_costly: bool
    ) -> T:
        return await self._vocabularies.use(server_id, partial(_on_lexicon, question), is_costly)


def _has_long(words: Iterable[str]) -> bool:
    """Whether a word needs an index that was not built at start-up."""
    return max(map(len, words)) > LENGTHS[-1]


def _shown(find: Callable[[Lexicon], list[str]], lexicon: Lexicon) -> list[str]:
    return all_shown(find(lexicon), lexicon.language)


def _on_lexicon(question: Callable[[Lexicon], T], words: Vocabulary) -> T:
    return question(words.lexicon)
