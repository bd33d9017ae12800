"""Drawing puzzles from a list's fair pairs."""

import math
from calendar import WEDNESDAY
from collections.abc import Callable, Collection, Container, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, islice
from random import Random
from typing import Self

from bot.engine.best import best_through
from bot.engine.familiarity import EVERYDAY_LEVEL, FAMILIAR_LEVEL
from bot.engine.graph import Graph, meet, shortest_layers
from bot.engine.lexicon import Lexicon, Theme
from bot.engine.puzzles.difficulty import Difficulty, grade_among, grade_at, surprise
from bot.engine.puzzles.fairness import MOST_ENDS, PARS, Pair, examples_of, fair_pairs, words_up_to
from bot.engine.puzzles.series import ONE_WAY, Ladder, Series, cost_of_difficulty, pair_of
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

THEMED_WEEKDAY = WEDNESDAY

# Each candidate for a daily raises by this much the cost that the draw will settle for.
TOLERANCE_PER_CANDIDATE, MOST_CANDIDATES = 1, 120
# A puzzle is graded against a sample of its par, or of the nearest par that has enough.
FEWEST_PEERS, MOST_PEERS = 10, 200
_PAIRS_SEARCHED = 1000

_END_BYTES = 2500  # The most memory that one end's rows take, over all the pars.
_WORD_BYTES, _LETTER_BYTES = 70, 2


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`ladder` is the official answer: par steps, in the most familiar words.

    A puzzle from format 1 has no `difficulty`. Only a themed daily that has just been drawn has
    a `title`, which is stored with its day.
    """

    ladder: tuple[str, ...]
    difficulty: Difficulty | None = field(default=None, compare=False)
    language: str = field(default=ENGLISH, compare=False)
    title: str = field(default="", compare=False)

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
        self._familiar = words_up_to(FAMILIAR_LEVEL, lexicon, length)
        self._everyday = words_up_to(EVERYDAY_LEVEL, lexicon, length)
        self._themed = {pair_of((theme.start, theme.end)) for theme in lexicon.themes}
        self._surprises: dict[int, list[float]] = {}
        self._daily_pars = lexicon.pars.get(length) or DAILY_PARS.get(length, DAILY_PARS[5])
        self.footprint = (
            len(self.words.text) * _LETTER_BYTES
            + (len(self._familiar) + len(self._everyday)) * _WORD_BYTES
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
        series, weekday = Series(earlier), day.weekday()
        wanted = self._wanted_difficulty(weekday, rng)
        everyday = self._graph(self._everyday)
        lowest, best = math.inf, None
        par, candidates = self._candidates(series, weekday, rng)
        for count, pair in enumerate(islice(candidates, MOST_CANDIDATES)):
            if lowest <= count * TOLERANCE_PER_CANDIDATE:
                break
            # Each test is slower than the one before, and can only add to the cost.
            if series.cost(pair, par) >= lowest:
                continue
            ladder = self._familiar_ladder(*_either_way(pair, rng))
            if (cost := series.cost(ladder, len(ladder) - 1)) >= lowest:
                continue
            layers = shortest_layers(everyday, ladder[0], ladder[-1])
            if (cost := cost + (ONE_WAY if max(map(len, layers)) == 1 else 0)) >= lowest:
                continue
            difficulty = self.difficulty(everyday, layers)
            if (cost := cost + cost_of_difficulty(difficulty, wanted)) < lowest:
                lowest, best = cost, Puzzle(ladder, difficulty, self.lexicon.language)
        if best is None:
            raise self._shortage(None, 0)
        return best

    def themed(self, theme: Theme) -> Puzzle | None:
        """Returns the theme's puzzle, if it is fair in everyday words and spoils no example."""
        start, end, title = theme
        if not self._everyday.issuperset([start, end]):
            return None
        if any(touches(example, start, end) for example in examples_of(self.lexicon)):
            return None
        everyday = self._graph(self._everyday)
        layers = shortest_layers(everyday, start, end, PARS[-1])
        everything = self.lexicon.graph(self.length, typed=self.lexicon.quiet)
        if len(layers) - 1 not in PARS or meet(everything, start, end, len(layers) - 2):
            return None
        ladder = best_through(everyday, self.lexicon, layers).ladder
        return Puzzle(ladder, self.difficulty(everyday, layers), self.lexicon.language, title)

    def difficulty(self, everyday: Graph, layers: Sequence[set[str]]) -> Difficulty:
        """Grades a puzzle among those of its par. `layers` hold its everyday ladders at par."""
        par = len(layers) - 1
        peers_par = min(
            PARS, key=lambda each: (-min(len(self.by_par[each]), FEWEST_PEERS), abs(each - par))
        )
        bits = surprise(everyday, layers) * (peers_par / par)
        return grade_among(bits, self._surprises_at(peers_par))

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

    def _wanted_difficulty(self, weekday: int, rng: Random) -> Difficulty:
        """The days that share a par divide its puzzles between them, with the gentlest first."""
        days = [
            day
            for day, par in enumerate(self._daily_pars)
            if par == self._daily_pars[weekday]
            and (day == weekday or day != THEMED_WEEKDAY or not self._themed)
        ]
        return grade_at((days.index(weekday) + rng.random()) / len(days))

    def _candidates(self, series: Series, weekday: int, rng: Random) -> tuple[int, Iterator[Pair]]:
        """Returns the day's par, or else the nearest, and its unused pairs, fresh ends first."""
        usual = self._daily_pars[weekday]
        pars = sorted(self.daily_pars, key=lambda par: abs(par - usual))
        for par in pars:
            unused = (
                pair
                for pair in self.by_par[par].shuffled(rng)
                if pair not in series.last_use and pair not in self._themed
            )
            ordered = _preferring(series.has_fresh_ends, unused)
            fair = (pair for pair in ordered if self._is_fair(pair, par))
            if first := next(fair, None):
                return par, chain([first], fair)
        # All are used. Repeating them in order would be predictable, so draw from the older half.
        by_age = [pair for par in pars for pair in self.by_par[par] if self._is_fair(pair, par)]
        by_age.sort(key=lambda pair: series.last_use.get(pair, -1))
        older = by_age[: (len(by_age) + 1) // 2]
        return usual, iter(rng.sample(older, len(older)))

    def _surprises_at(self, par: int) -> list[float]:
        """The sorted surprises of a sample of one par. Its seed is fixed, so that grades are."""
        if par not in self._surprises:
            rng, graph = Random(par), self._graph(self._everyday)
            pairs = islice(self.by_par[par].shuffled(rng), MOST_PEERS)
            found = (shortest_layers(graph, *_either_way(pair, rng)) for pair in pairs)
            self._surprises[par] = sorted(surprise(graph, layers) for layers in found)
        return self._surprises[par]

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

    def _graph(self, words: set[str]) -> Graph:
        return Graph(self.lexicon.links(self.length).__getitem__, words.intersection)

    def _puzzle(self, pair: Pair, rng: Random) -> Puzzle:
        start, end = _either_way(pair, rng)
        everyday = self._graph(self._everyday)
        difficulty = self.difficulty(everyday, shortest_layers(everyday, start, end))
        return Puzzle(self._familiar_ladder(start, end), difficulty, self.lexicon.language)

    def _familiar_ladder(self, start: str, end: str) -> Ladder:
        graph = self._graph(self._familiar)
        layers = shortest_layers(graph, start, end)
        assert layers, "a fair pair has a familiar ladder"
        return best_through(graph, self.lexicon, layers).ladder


def _either_way(pair: Pair, rng: Random) -> tuple[str, str]:
    start, end = rng.sample(pair, 2)
    return start, end


def _preferring(is_preferred: Callable[[Pair], bool], pairs: Iterator[Pair]) -> Iterator[Pair]:
    """Yields the preferred ones among the first pairs, and then all the others."""
    others = []
    for pair in islice(pairs, _PAIRS_SEARCHED):
        if is_preferred(pair):
            yield pair
        else:
            others.append(pair)
    yield from chain(others, pairs)
