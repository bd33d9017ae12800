"""From a query to its solution: checks the words, applies the options, and searches."""

from collections.abc import Iterator
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

from bot.engine.best import Best, best_ladder
from bot.engine.graph import Graph, any_shortest, smaller_island
from bot.engine.ladders import ShortestLadders
from bot.engine.lexicon import Lexicon
from bot.engine.query import Query
from bot.engine.search import Search
from bot.engine.suggest import did_you_mean
from bot.engine.words import ENGLISH
from bot.errors import LengthMismatchError, UnknownWordError


class Cause(Enum):
    STOP_AVOIDED = auto()
    ISLAND = auto()
    OPTIONS = auto()  # The words are connected, but not under `everyday` or `avoid`.
    WORD_REPEATED = auto()


class Obstacle(NamedTuple):
    """Why a query has no ladder. `island_size` counts the words on the island, including `word`."""

    query: Query
    cause: Cause
    word: str
    island_size: int = 0
    cut_off_from: str = ""
    language: str = ENGLISH


class Solution:
    """All the shortest ladders for a query.

    `steps` is their length, `count` their number and `best` the most familiar one.
    With no ladder these are None, 0 and [].
    """

    def __init__(self, lexicon: Lexicon, query: Query) -> None:
        self.language = lexicon.language
        self._lexicon = lexicon
        self._query = query
        self._graph = _graph(lexicon, query)
        self._listing: ShortestLadders | None = None
        self._first, self.count = self._best() or Best((), 0)
        self.best = list(self._first)
        self.steps = len(self._first) - 1 if self.count else None

    def _best(self) -> Best | None:
        query = self._query
        if any(word in query.avoid for word in query.stops):
            return None
        if query.via is None:
            return best_ladder(self._graph, self._lexicon, query.start, query.end)
        self._listing = found = self._search().shortest()
        return Best(found.best, found.count) if found else None

    def _search(self) -> Search:
        return Search(self._graph, self._lexicon, *self._query.stops)

    def ladders(self) -> Iterator[list[str]]:
        """The shortest ladders, lazily: the most familiar first, then alphabetically."""
        if self.count:
            yield list(self._first)
        if self.count > 1:  # Prepare the listing only once a second ladder is wanted.
            self._listing = self._listing or self._search().shortest()
            yield from islice(self._listing or (), 1, None)

    def longer(self) -> Iterator[list[str]]:
        """Every ladder that repeats no word, lazily, in order of length, `ladders()` first."""
        if self.count:
            yield from self.ladders()
            yield from self._search().longer_than(len(self._first) - 1)

    def obstacle(self) -> Obstacle:
        """Why there is no ladder. Call it only when `count` is 0."""
        query = self._query
        for word in query.stops:
            if word in query.avoid:
                return Obstacle(query, Cause.STOP_AVOIDED, word, language=self.language)
        unrestricted = _graph(self._lexicon, query._replace(everyday=False, avoid=()))
        for cause, graph in [(Cause.ISLAND, unrestricted), (Cause.OPTIONS, self._graph)]:
            for stop in query.stops[1:]:
                if island := smaller_island(graph, query.start, stop):
                    word, size = island
                    other = stop if word == query.start else query.start
                    return Obstacle(query, cause, word, size, other, self.language)
        return Obstacle(query, Cause.WORD_REPEATED, query.stops[-1], language=self.language)

    def __repr__(self) -> str:
        return f"Solution(steps={self.steps}, count={self.count}, best={self.best})"


def neighbors(lexicon: Lexicon, word: str) -> list[str]:
    """Returns the words one step away, alphabetically, without the quiet ones."""
    require_word(lexicon, word)
    return list(lexicon.links(len(word))[word])


def require_word(lexicon: Lexicon, word: str, likely_length: int | None = None) -> None:
    if word in lexicon:
        return
    if word in lexicon.blocked:
        raise UnknownWordError(word, is_blocked=True)
    lengths = lexicon.lengths
    is_in_range = not lengths or lengths[0] <= len(word) <= lengths[-1]
    suggestions = did_you_mean(lexicon, word, likely_length)
    raise UnknownWordError(word, suggestions, () if is_in_range else lengths)


def check_query(lexicon: Lexicon, query: Query) -> None:
    require_word(lexicon, query.start, likely_length=len(query.end))
    for word in query.stops[1:]:
        require_word(lexicon, word, likely_length=len(query.start))
        if len(word) != len(query.start) and not query.edits:
            raise LengthMismatchError(query.start, word)


def any_ladder(lexicon: Lexicon, start: str, end: str) -> list[str]:
    """Returns one shortest ladder, or []. It ranks them only if an end is a quiet word."""
    links = lexicon.links(len(start))
    if start in links and end in links and lexicon.quiet.isdisjoint((start, end)):
        return any_shortest(links, start, end)
    return Solution(lexicon, Query(start, end)).best


def _graph(lexicon: Lexicon, query: Query) -> Graph:
    """Checks the query and builds its graph. Typed words are admitted even if quiet or rare."""
    check_query(lexicon, query)
    typed = set(query.stops)
    graph = lexicon.graph(len(query.start), typed, query.edits)
    if query.everyday:
        graph = graph.where(
            lambda words: {w for w in words if lexicon.is_everyday(w) or w in typed}
        )
    return graph.without(set(query.avoid)) if query.avoid else graph
