"""Streaks, and the freezes that keep them alive."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

SOLVES_PER_FREEZE = 7
MAX_FREEZES = 2


@dataclass(frozen=True, slots=True)
class Streak:
    """A player's streak as it stood when they solved puzzle number `last_solved`.

    `given_up` has the last two puzzles since then that were given up or voided. Two are enough,
    since at most two are open, and a closed one counts as missed anyway.
    """

    length: int = 0
    best: int = 0
    freezes: int = 0
    last_solved: int = 0
    given_up: tuple[int, ...] = ()

    def after_missing(self, days: int) -> "Streak":
        if days <= self.freezes:
            return replace(self, freezes=self.freezes - days)
        return replace(self, length=0, freezes=0)

    def after_solving(self, number: int) -> "Streak":
        length = self.length + 1
        earned = 1 if length % SOLVES_PER_FREEZE == 0 else 0
        freezes = min(MAX_FREEZES, self.freezes + earned)
        return Streak(length, max(self.best, length), freezes, number)

    def current(self, last_closed: int, excused: Collection[int]) -> "Streak":
        """Returns the streak as of now. An open puzzle counts as missed only if it was given up."""
        over = {*range(self.last_solved + 1, last_closed + 1), *self.given_up}
        return self.after_missing(sum(n > self.last_solved and n not in excused for n in over))


def streak_of(
    solved: Iterable[int], excused: Collection[int], given_up: Iterable[int] = ()
) -> Streak:
    """Works out a streak from the numbers of all the puzzles that a player has solved.

    >>> streak_of([1, 2, 3, 4, 5, 6, 7, 9, 11], excused={10})
    Streak(length=9, best=9, freezes=0, last_solved=11, given_up=())
    """
    streak = Streak()
    for number in sorted(solved):
        streak = streak.current(number - 1, excused).after_solving(number)
    since = sorted(number for number in given_up if number > streak.last_solved)
    return replace(streak, given_up=tuple(since[-2:]))


def oldest_live_solves(last_closed: int, excused: Collection[int]) -> list[int]:
    """Returns the oldest last solve that keeps a streak alive, given 0, 1 or 2 freezes.

    >>> oldest_live_solves(10, excused={9})
    [10, 8, 7]
    """
    missable = (number for number in range(last_closed, 0, -1) if number not in excused)
    return [next(missable, 0) for _ in range(MAX_FREEZES + 1)]
