"""Figures about many results: for a day's recap, and for a player's record."""

from collections import Counter
from collections.abc import Collection, Container, Sequence
from dataclasses import dataclass
from statistics import fmean

from bot.core.game import Ladder
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles import Puzzle
from bot.engine.query import Query
from bot.engine.solver import Solution

LAST_BAND = 4
GAVE_UP = "gave up"


@dataclass(frozen=True, slots=True)
class Spread:
    """Each result's steps over par; None for one that was given up."""

    over_par: Sequence[int | None]

    @property
    def played(self) -> int:
        return len(self.over_par)

    @property
    def solved(self) -> int:
        return self.played - self.over_par.count(None)

    @property
    def share_at_par(self) -> float:
        """Of the puzzles solved."""
        return self.over_par.count(0) / self.solved if self.solved else 0

    @property
    def mean_over_par(self) -> float:
        return fmean(over for over in self.over_par if over is not None) if self.solved else 0

    def bands(self) -> dict[str, int]:
        """
        >>> Spread([0, 0, 1, 9, None]).bands()
        {'par': 2, '+1': 1, '+2': 0, '+3': 0, '+4 or more': 1, 'gave up': 1}
        """
        counts = Counter(None if over is None else min(over, LAST_BAND) for over in self.over_par)
        return {
            "par": counts[0],
            **{f"+{over}": counts[over] for over in range(1, LAST_BAND)},
            f"+{LAST_BAND} or more": counts[LAST_BAND],
            GAVE_UP: counts[None],
        }


@dataclass(frozen=True, slots=True)
class RouteHunt:
    """Of `total` ladders at par the server `found` some. `loners` were alone on theirs."""

    found: int
    total: int
    loners: list[str]


def route_hunt(
    puzzle: Puzzle, at_par: Collection[tuple[str, Ladder]], lexicon: Lexicon
) -> RouteHunt:
    """`at_par` holds names and ladders. Those through a quiet word are no part of the hunt."""
    entries = [(name, ladder) for name, ladder in at_par if lexicon.quiet.isdisjoint(ladder)]
    climbers = Counter(ladder for _, ladder in entries)
    loners = [name for name, ladder in entries if climbers[ladder] == 1]
    return RouteHunt(
        len(climbers), Solution(lexicon, Query(puzzle.start, puzzle.end)).count, loners
    )


def group_streak(last: int, solved: Container[int], excused: Container[int]) -> int:
    """How many puzzles in a row, up to number `last`, somebody solved.

    >>> group_streak(6, solved={1, 3, 4, 6}, excused={5})
    3
    """
    length = 0
    for number in range(last, 0, -1):
        if number not in solved and number not in excused:
            break
        length += number in solved
    return length
