"""Drawing puzzles from a list's fair pairs."""

import math
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from itertools import chain, islice
from random import Random
from typing import Self

from bot.engine.best import best_through
from bot.engine.graph import Graph, shortest_layers
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles.difficulty import Difficulty, surprise
from bot.engine.puzzles.fairness import MOST_ENDS, PARS, Pair, fair_pairs, familiar_words
from bot.engine.puzzles.series import REPEATED_RUN, Ladder, Series, cost_of_surprise
from bot.engine.query import Query
from bot.engine.snapshot import take_snapshot
from bot.engine.spoilers import touches
from bot.engine.words import ENGLISH
from bot.errors import NoPuzzleError

LENGTHS = range(3, 7)
DEFAULT_LENGTH = 4

# By word length, for Monday to Sunday. Three letters have too few pairs above par 4.
DAILY_PARS = {
    3: (3, 3, 4, 4, 4, 4, 4),
    4: (4, 4, 5, 5, 5, 6, 6),
    5: (3, 4, 4, 5, 5, 6, 6),
}

# The default par of practice games and duels, by word length.
USUAL_PAR = {3: 4, 4: 5, 5: 4, 6: 3}

# A daily is the best of this many, or of more while each of them repeats a recent one.
FEWEST_CANDIDATES, MOST_CANDIDATES = 16, 120
_PAIRS_SEARCHED = 1000
_A_MONDAY = date(2024, 1, 1)

_END_BYTES = 2500  # The most memory that one end's rows take, over all the pars.
_FAMILIAR_BYTES, _LETTER_BYTES = 70, 2


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`ladder` is the official answer: par steps, in the most familiar words.

    A puzzle from format 1 has no `difficulty`.
    """

    ladder: tuple[str, ...]
    difficulty: Difficulty | None = field(default=None, compare=False)
    language: str = field(default=ENGLISH, compare=False)

    @property
    def start(self) -> str:
        return self.ladder[0]

    @property
    def end(self) -> str:
        return self.ladder[-1]

    @property
    def par(self) -> int:
        return len(self.ladder) - 1


class PuzzlePool:
    """The fair puzzles of one length. Finding them is slow, and drawing one is quick."""

    def __init__(self, lexicon: Lexicon, length: int, rng: Random) -> None:
        self.lexicon = lexicon
        self.length = length
        self.by_par = fair_pairs(lexicon, length, rng)
        self.size = sum(map(len, self.by_par.values()))
        self.words = take_snapshot(lexicon, length)
        self._familiar = familiar_words(lexicon, length)
        self._daily_pars = lexicon.pars.get(length) or DAILY_PARS.get(length, DAILY_PARS[5])
        self.footprint = (
            len(self.words.text) * _LETTER_BYTES
            + len(self._familiar) * _FAMILIAR_BYTES
            + min(len(self._familiar), MOST_ENDS) * _END_BYTES
        )

    @property
    def daily_pars(self) -> list[int]:
        """The usual daily pars that have pairs, or the hardest ones in a list too small."""
        filled = [par for par in PARS if self.by_par[par]]
        return [par for par in filled if par in self._daily_pars] or filled[-2:]

    def indexed(self) -> Self:
        """Builds the neighbor index, which drawing needs but counting puzzles does not."""
        self.lexicon.links(self.length)
        return self

    def draw_daily(self, day: date, earlier: Sequence[Ladder], rng: Random) -> Puzzle:
        """Draws the best of some candidates. `earlier` has the past dailies, oldest first."""
        series, weekday, graph = Series(earlier), day.weekday(), self._familiar_graph()
        lowest, best = math.inf, None
        candidates = islice(self._candidates(series, weekday, rng), MOST_CANDIDATES)
        for count, pair in enumerate(candidates, start=1):
            ladder, layers = self._ladder_and_layers(graph, pair, rng)
            # The surprise is the slow part, and can only add to the cost.
            if (cost := series.cost(ladder)) < lowest:
                bits = surprise(graph, layers)
                if (cost := cost + cost_of_surprise(bits, weekday)) < lowest:
                    lowest, best = cost, Puzzle(ladder, Difficulty.of(bits), self.lexicon.language)
            if count >= FEWEST_CANDIDATES and lowest < REPEATED_RUN:
                break
        if best is None:
            raise self._shortage(None, 0)
        return best

    def series(self, rng: Random) -> Iterator[Puzzle]:
        """Yields the dailies that a new server would get, from a Monday, without end."""
        earlier: list[Ladder] = []
        while True:
            puzzle = self.draw_daily(_A_MONDAY + timedelta(len(earlier)), earlier, rng)
            earlier.append(puzzle.ladder)
            yield puzzle

    def shuffled(self, par: int | None, rng: Random) -> Iterator[Puzzle]:
        """Yields each puzzle once. With no `par`, they have any par that a daily may have."""
        pairs = [pair for each in ([par] if par else self.daily_pars) for pair in self.by_par[each]]
        rng.shuffle(pairs)
        return (self._puzzle(pair, rng) for pair in pairs)

    def draw_many(self, par: int | None, count: int, rng: Random) -> list[Puzzle]:
        """Draws distinct puzzles. With no `par`, they have any par that a daily may have."""
        puzzles = [*islice(self.shuffled(par, rng), count)]
        if len(puzzles) < count:
            raise self._shortage(par, len(puzzles))
        return puzzles

    def draw_casual(
        self, par: int | None, guarded: Collection[Puzzle], seen: Container[Pair], rng: Random
    ) -> Puzzle | None:
        """Draws a puzzle that spoils none of the guarded ones, preferring one not in `seen`.

        Returns None if no par was asked for and every puzzle would give a guarded one away.
        """
        by_nearness = sorted(PARS, key=lambda other: abs(other - USUAL_PAR[self.length]))
        for each in by_nearness if par is None else {par}.intersection(PARS):
            harmless = (
                pair
                for pair in self.by_par[each].shuffled(rng)
                if not any(touches(Query(*pair), other.start, other.end) for other in guarded)
                and self._is_fair(pair, each)
            )
            if first := next(harmless, None):
                unseen = (pair for pair in chain([first], harmless) if pair not in seen)
                return self._puzzle(next(unseen, first), rng)
        if par is None and self.size:
            return None
        raise self._shortage(par, 0)

    def _candidates(self, series: Series, weekday: int, rng: Random) -> Iterator[Pair]:
        """Yields unused pairs at the day's par, or else the nearest, with fresh ends first."""
        usual = self._daily_pars[weekday]
        pars = sorted(self.daily_pars, key=lambda par: abs(par - usual))
        for par in pars:
            unused = (
                pair for pair in self.by_par[par].shuffled(rng) if pair not in series.last_use
            )
            ordered = _preferring(series.has_fresh_ends, unused)
            fair = (pair for pair in ordered if self._is_fair(pair, par))
            if first := next(fair, None):
                return chain([first], fair)
        # All are used. Repeating them in order would be predictable, so draw from the older half.
        by_age = [pair for par in pars for pair in self.by_par[par] if self._is_fair(pair, par)]
        by_age.sort(key=series.last_use.__getitem__)
        older = by_age[: (len(by_age) + 1) // 2]
        return iter(rng.sample(older, len(older)))

    def _shortage(self, par: int | None, found: int) -> NoPuzzleError:
        on_offer = {
            each: len(pairs)
            for each, pairs in self.by_par.items()
            if pairs and (found or each != par)
        }
        return NoPuzzleError(self.length, par, found, on_offer)

    def _is_fair(self, pair: Pair, par: int) -> bool:
        """Always true here. A subclass that changes the words checks the pair again."""
        return True

    def _familiar_graph(self) -> Graph:
        return Graph(self.lexicon.links(self.length).__getitem__, self._familiar.intersection)

    def _puzzle(self, pair: Pair, rng: Random) -> Puzzle:
        graph = self._familiar_graph()
        ladder, layers = self._ladder_and_layers(graph, pair, rng)
        return Puzzle(ladder, Difficulty.of(surprise(graph, layers)), self.lexicon.language)

    def _ladder_and_layers(
        self, graph: Graph, pair: Pair, rng: Random
    ) -> tuple[Ladder, list[set[str]]]:
        start, end = rng.sample(pair, 2)
        layers = shortest_layers(graph, start, end)
        assert layers, "a fair pair has a familiar ladder"
        return best_through(graph, self.lexicon, layers).ladder, layers


def _preferring(is_preferred: Callable[[Pair], bool], pairs: Iterator[Pair]) -> Iterator[Pair]:
    """Yields the preferred ones among the first pairs, and then all the others."""
    others = []
    for pair in islice(pairs, _PAIRS_SEARCHED):
        if is_preferred(pair):
            yield pair
        else:
            others.append(pair)
    yield from chain(others, pairs)
