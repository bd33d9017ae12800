"""Drawing puzzles from a list's fair pairs."""

from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import chain
from random import Random
from typing import Self

from bot.engine.best import best_ladder
from bot.engine.fairness import MOST_ENDS, PARS, Pair, fair_pairs, familiar_words
from bot.engine.graph import Graph
from bot.engine.lexicon import Lexicon
from bot.engine.query import Query
from bot.engine.snapshot import take_snapshot
from bot.engine.spoilers import touches
from bot.errors import NoPuzzleError

LENGTHS = range(3, 7)
DEFAULT_LENGTH = 4

# By word length, for Monday to Sunday. Three and five letters have too few pairs at par 6.
DAILY_PARS = {
    3: (3, 3, 4, 4, 4, 4, 4),
    4: (4, 4, 5, 5, 5, 6, 6),
    5: (3, 3, 4, 4, 4, 5, 5),
}

# The default par of practice games and duels, by word length.
USUAL_PAR = {3: 4, 4: 5, 5: 4, 6: 3}

_END_BYTES = 2500  # The most that one end's rows take, over all the pars.
_FAMILIAR_BYTES, _LETTER_BYTES = 70, 2


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`ladder` is the official answer: par steps, in the most familiar words."""

    ladder: tuple[str, ...]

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
        self._daily_pars = DAILY_PARS.get(length, DAILY_PARS[5])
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

    def draw_daily(self, day: date, used: Sequence[Pair], rng: Random) -> Puzzle:
        """Draws an unused pair at the day's par, or else the nearest. `used` is oldest first."""
        if not self.size:
            raise self._shortage(None, 0)
        usual = self._daily_pars[day.weekday()]
        pars = sorted(self.daily_pars, key=lambda par: abs(par - usual))
        last_use = {pair: order for order, pair in enumerate(used)}
        for par in pars:
            for pair in self.by_par[par].shuffled(rng):
                if pair not in last_use and self._is_fair(pair, par):
                    return self._puzzle(pair, rng)
        # All are used. Repeating them in order would be predictable, so draw from the older half.
        fair = [pair for par in pars for pair in self.by_par[par] if self._is_fair(pair, par)]
        if not (by_age := sorted(fair, key=last_use.__getitem__)):
            raise self._shortage(None, 0)
        return self._puzzle(rng.choice(by_age[: (len(by_age) + 1) // 2]), rng)

    def draw_many(self, par: int | None, count: int, rng: Random) -> list[Puzzle]:
        """Draws distinct puzzles. With no `par`, they have any par that a daily may have."""
        pairs = [pair for each in ([par] if par else self.daily_pars) for pair in self.by_par[each]]
        if len(pairs) < count:
            raise self._shortage(par, len(pairs))
        return [self._puzzle(pair, rng) for pair in rng.sample(pairs, count)]

    def draw_casual(
        self, par: int | None, guarded: Collection[Puzzle], seen: Container[Pair], rng: Random
    ) -> Puzzle | None:
        """Draws a puzzle that gives no guarded one away, preferring one that is not in `seen`.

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

    def _shortage(self, par: int | None, found: int) -> NoPuzzleError:
        on_offer = {
            each: len(pairs)
            for each, pairs in self.by_par.items()
            if pairs and (found or each != par)
        }
        return NoPuzzleError(self.length, par, found, on_offer)

    def _is_fair(self, pair: Pair, par: int) -> bool:
        """Every pair is, unless a subclass draws them for other words than they were found in."""
        return True

    def _familiar_graph(self) -> Graph:
        return Graph(self.lexicon.links(self.length).__getitem__, self._familiar.intersection)

    def _puzzle(self, pair: Pair, rng: Random) -> Puzzle:
        start, end = rng.sample(pair, 2)
        best = best_ladder(self._familiar_graph(), self.lexicon, start, end)
        assert best, "a fair pair has a familiar ladder"
        return Puzzle(best.ladder)
