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
REPEATED_END, REPEATED_RUN = 2_000_000, 1_000_000
NO_DETOUR = 60
ONE_WAY = 60
PER_GRADE_OFF = 7
# These multiply the square of how often the last year has had a word, an end, or a ladder's runs.
PER_SQUARED_USE, PER_SQUARED_END_USE, PER_SQUARED_RUN_USE = 0.2, 0.5, 0.3


class Series:
    """`ladders` are the best ladders of a server's dailies, oldest first."""

    def __init__(self, ladders: Sequence[Ladder]) -> None:
        recent, year = ladders[-RECENT_DAYS:], ladders[-DAYS_REMEMBERED:]
        pairs = [*map(pair_of, ladders)]
        self.days = len(ladders)
        self.last_use = {pair: order for order, pair in enumerate(pairs)}
        self._ends = {*chain.from_iterable(pairs[-RECENT_DAYS:])}
        self._runs = {*chain.from_iterable(map(_runs, recent))}
        self._uses = Counter(chain.from_iterable(year))
        self._end_uses = Counter(chain.from_iterable(pairs[-DAYS_REMEMBERED:]))
        self._run_uses = Counter(chain.from_iterable(map(_runs, year)))

    def has_fresh_ends(self, pair: Pair) -> bool:
        return self._ends.isdisjoint(pair)

    def repeats(self, ladder: Ladder) -> bool:
        """Whether it has an end, or a run of three words, from a recent day."""
        runs = _runs_either_way(ladder)
        return not (self.has_fresh_ends(pair_of(ladder)) and self._runs.isdisjoint(runs))

    def cost(self, words: Ladder, par: int) -> float:
        """Scores a ladder for the next day, and the lowest is best.

        Its two ends alone score no more than the whole ladder, and need no search.
        """
        ends, runs = pair_of(words), _runs_either_way(words)
        return (
            REPEATED_END * len(self._ends.intersection(ends))
            + REPEATED_RUN * len(self._runs.intersection(runs))
            + (NO_DETOUR if differences(words[0], words[-1]) == par else 0)
            + PER_SQUARED_USE * max(self._uses[word] for word in words) ** 2
            + PER_SQUARED_END_USE * max(self._end_uses[end] for end in ends) ** 2
            + PER_SQUARED_RUN_USE * sum(self._run_uses[run] for run in runs) ** 2
        )


def cost_of_difficulty(found: Difficulty, wanted: Difficulty) -> float:
    return PER_GRADE_OFF * abs(GRADES.index(found) - GRADES.index(wanted))


def pair_of(ladder: Ladder) -> Pair:
    start, end = ladder[0], ladder[-1]
    return (start, end) if start < end else (end, start)


def _runs(ladder: Ladder) -> Iterator[Ladder]:
    return zip(ladder, ladder[1:], ladder[2:], strict=False)


def _runs_either_way(ladder: Ladder) -> list[Ladder]:
    return [*_runs(ladder), *_runs(ladder[::-1])]
