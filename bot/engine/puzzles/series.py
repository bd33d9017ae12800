"""Scoring candidates for the next daily, so that it differs from the earlier ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from bot.engine.puzzles.difficulty import GRADES, Difficulty
from bot.engine.puzzles.fairness import Pair
from bot.engine.words import differences

Ladder = tuple[str, ...]

RECENT_DAYS, DAYS_REMEMBERED = 30, 365
# What each fault costs. A repeat that players would notice outweighs everything else.
REPEATED_END, REPEATED_RUN = 1000, 500
NO_DETOUR = 24
ONE_WAY = 20
PER_SQUARED_USE = 0.15
PER_GRADE_OFF = 5


class Series:
    """`ladders` are the best ladders of a server's dailies, oldest first."""

    def __init__(self, ladders: Sequence[Ladder]) -> None:
        recent = ladders[-RECENT_DAYS:]
        self.days = len(ladders)
        self.last_use = {pair_of(ladder): order for order, ladder in enumerate(ladders)}
        self._ends = {end for ladder in recent for end in pair_of(ladder)}
        self._runs = {run for ladder in recent for run in _runs(ladder)}
        self._uses = Counter(chain.from_iterable(ladders[-DAYS_REMEMBERED:]))

    def has_fresh_ends(self, pair: Pair) -> bool:
        return self._ends.isdisjoint(pair)

    def repeats(self, ladder: Ladder) -> bool:
        """Whether it has an end, or a run of three words, from a recent day."""
        return not (self.has_fresh_ends(pair_of(ladder)) and self._runs.isdisjoint(_runs(ladder)))

    def cost(self, words: Ladder, par: int) -> float:
        """Scores a ladder for the next day, and the lowest is best.

        Its two ends alone score no more than the whole ladder, and need no search.
        """
        return (
            REPEATED_END * len(self._ends.intersection(pair_of(words)))
            + REPEATED_RUN * len(self._runs.intersection(_runs(words)))
            + (NO_DETOUR if differences(words[0], words[-1]) == par else 0)
            + PER_SQUARED_USE * max(self._uses[word] for word in words) ** 2
        )


def cost_of_difficulty(found: Difficulty, wanted: Difficulty) -> float:
    return PER_GRADE_OFF * abs(GRADES.index(found) - GRADES.index(wanted))


def pair_of(ladder: Ladder) -> Pair:
    start, end = ladder[0], ladder[-1]
    return (start, end) if start < end else (end, start)


def _runs(ladder: Ladder) -> Iterator[Ladder]:
    """Yields each run of three words, in the same order whichever way the ladder goes."""
    for first in range(len(ladder) - 2):
        run = ladder[first : first + 3]
        yield min(run, run[::-1])
