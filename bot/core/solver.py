"""From a query to its solution: checks the words, applies the options, and searches."""

from collections.abc import Iterator
from dataclasses import replace

from bot.core.errors import LengthMismatchError, UnknownWordError
from bot.core.graph import Graph
from bot.core.lexicon import Lexicon
from bot.core.obstacles import why_no_ladder
from bot.core.phrases import Phrase, quoted
from bot.core.query import Query
from bot.core.search import Search
from bot.core.suggest import did_you_mean


class Solution:
    """All the shortest ladders for a query.

    `steps` is their length, `count` their number and `best` the most familiar one.
    With no ladder these are None, 0 and [].
    """

    def __init__(self, lexicon: Lexicon, query: Query) -> None:
        check_query(lexicon, query)
        self._lexicon = lexicon
        self._query = query
        self._search = Search(_graph(lexicon, query), lexicon, *query.stops)
        avoids_a_stop = any(word in query.avoid for word in query.stops)
        self._shortest = found = None if avoids_a_stop else self._search.shortest()
        self.steps = found.steps if found else None
        self.count = found.count if found else 0
        self.best = list(found.best) if found else []

    def ladders(self) -> Iterator[list[str]]:
        """The shortest ladders, lazily: the most familiar first, then alphabetically."""
        return iter(self._shortest or ())

    def longer(self) -> Iterator[list[str]]:
        """Every ladder that repeats no word, lazily, in order of length, `ladders()` first."""
        if self._shortest:
            yield from self._shortest
            yield from self._search.longer_than(self._shortest.steps)

    def explain(self) -> str:
        """Why there is no ladder, or '' if there is one."""
        return self.obstacle().render(quoted)

    def obstacle(self) -> Phrase:
        """Internal: `explain()` with its words not yet quoted."""
        if self._shortest:
            return Phrase("")
        query = self._query
        unrestricted = _graph(self._lexicon, replace(query, everyday=False, avoid=()))
        return why_no_ladder(query, self._search.graph, unrestricted)

    def __repr__(self) -> str:
        return f"Solution(steps={self.steps}, count={self.count}, best={self.best})"


def neighbors(lexicon: Lexicon, word: str) -> list[str]:
    """The words one step away that we may volunteer, alphabetically."""
    require_word(lexicon, word)
    return [other for other in lexicon.links(len(word))[word] if other not in lexicon.quiet]


def require_word(lexicon: Lexicon, word: str, likely_length: int | None = None) -> None:
    if word in lexicon:
        return
    if word in lexicon.blocked:
        raise UnknownWordError(word, is_blocked=True)
    lengths = lexicon.lengths
    note = ""
    if lengths and not lengths[0] <= len(word) <= lengths[-1]:
        span = f"{lengths[0]} to {lengths[-1]}" if len(lengths) > 1 else lengths[0]
        note = f"Its words have {span} letters."
    raise UnknownWordError(word, did_you_mean(lexicon, word, likely_length), note)


def check_query(lexicon: Lexicon, query: Query) -> None:
    require_word(lexicon, query.start, likely_length=len(query.end))
    for word in query.stops[1:]:
        require_word(lexicon, word, likely_length=len(query.start))
        if len(word) != len(query.start) and not query.edits:
            raise LengthMismatchError(query.start, word)


def _graph(lexicon: Lexicon, query: Query) -> Graph:
    """Words that the asker typed are admitted even when they are quiet or rare."""
    typed = set(query.stops)
    excluded = lexicon.quiet
    if query.avoid or not excluded.isdisjoint(typed):
        excluded = (excluded - typed).union(query.avoid)

    def admit(words: set[str]) -> set[str]:
        if query.everyday:
            words = {word for word in words if word in typed or lexicon.is_everyday(word)}
        return words - excluded

    if query.edits:
        return Graph(lexicon.edit_neighbors, admit)
    return Graph(lexicon.links(len(query.start)).__getitem__, admit)
