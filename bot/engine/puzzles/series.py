"""Scoring candidates for the next daily, so that it differs from the earlier ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain

from bot.engine.puzzles.fairness import Pair
from bot.engine.words import differences

Ladder = tuple[str, ...]

RECENT_DAYS, DAYS_REMEMBERED = 30, 365
# What each fault costs. A repeat that players would notice outweighs everything else.
REPEATED_END, REPEATED_RUN = 1000, 500
NO_DETOUR = 12
PER_SQUARED_USE = 0.1
PER_BIT_OFF = 5
# The surprise to aim for, from Monday to Sunday.
BITS_BY_WEEKDAY = (1.8, 2.5, 3.7, 4.3, 4.9, 6.5, 7.5)


class Series:
    """`ladders` are the best ladders of a server's dailies, oldest first."""

    def __init__(self, ladders: Sequence[Ladder]) -> None:
        recent = ladders[-RECENT_DAYS:]
        self.last_use = {pair_of(ladder): order for order, ladder in enumerate(ladders)}
        self._ends = {end for ladder in recent for end in pair_of(ladder)}
        self._runs = {run for ladder in recent for run in _runs(ladder)}
        self._uses = Counter(chain.from_iterable(ladders[-DAYS_REMEMBERED:]))

    def has_fresh_ends(self, pair: Pair) -> bool:
        return self._ends.isdisjoint(pair)

    def cost(self, ladder: Ladder) -> float:
        """Scores a candidate for the next day, before `cost_of_surprise`. The lowest is best."""
        is_straight = differences(ladder[0], ladder[-1]) == len(ladder) - 1
        return (
            REPEATED_END * len(self._ends.intersection(pair_of(ladder)))
            + REPEATED_RUN * len(self._runs.intersection(_runs(ladder)))
            + (NO_DETOUR if is_straight else 0)
            + PER_SQUARED_USE * max(self._uses[word] for word in ladder) ** 2
        )


def cost_of_surprise(bits: float, weekday: int) -> float:
    return PER_BIT_OFF * abs(bits - BITS_BY_WEEKDAY[weekday])


def pair_of(ladder: Ladder) -> Pair:
    start, end = ladder[0], ladder[-1]
    return (start, end) if start < end else (end, start)


def _runs(ladder: Ladder) -> Iterator[Ladder]:
    """Yields each run of three words, in the same order whichever way the ladder goes."""
    for first in range(len(ladder) - 2):
        run = ladder[first : first + 3]
        yield min(run, run[::-1])
