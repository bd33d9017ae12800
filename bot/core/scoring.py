"""Points, streaks, and the periods that leaderboards cover."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum

from bot.core.calendar import Day
from bot.core.game import Game, Status
from bot.core.query import UsageError

POINTS_AT_PAR = 10
COST_OF_EXTRA_STEP = 2
COST_OF_HINT = 1
SOLVES_PER_FREEZE = 7
MAX_FREEZES = 2


def points(game: Game) -> int:
    if game.status is not Status.SOLVED:
        return 0
    extra_steps = game.steps - game.puzzle.par
    return max(1, POINTS_AT_PAR - COST_OF_EXTRA_STEP * extra_steps - COST_OF_HINT * game.hints)


@dataclass(frozen=True, slots=True)
class Streak:
    """As it stood on solving puzzle number `last_solved`.

    `given_up` has the latest two numbers since then that were given up or voided. No more than
    two puzzles are ever open, and a closed one is missed anyway.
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
        freezes = min(MAX_FREEZES, self.freezes + (length % SOLVES_PER_FREEZE == 0))
        return Streak(length, max(self.best, length), freezes, number)

    def current(self, last_closed: int, excused: Collection[int]) -> "Streak":
        """As it stands now. An open puzzle after the last solve is missed only by giving up."""
        over = {*range(self.last_solved + 1, last_closed + 1), *self.given_up}
        return self.after_missing(sum(n > self.last_solved and n not in excused for n in over))


def streak_of(
    solved: Iterable[int], excused: Collection[int], given_up: Iterable[int] = ()
) -> Streak:
    """From the numbers of all the puzzles that a player has solved.

    >>> streak_of([1, 2, 3, 4, 5, 6, 7, 9, 11], excused={10})
    Streak(length=9, best=9, freezes=0, last_solved=11, given_up=())
    """
    streak = Streak()
    for number in sorted(solved):
        streak = streak.current(number - 1, excused).after_solving(number)
    since = sorted(number for number in given_up if number > streak.last_solved)
    return replace(streak, given_up=tuple(since[-2:]))


def oldest_live_solves(last_closed: int, excused: Collection[int]) -> list[int]:
    """For 0, 1, 2 freezes in hand: a streak whose last solve is before this number has ended.

    >>> oldest_live_solves(10, excused={9})
    [10, 8, 7]
    """
    missable = (number for number in range(last_closed, 0, -1) if number not in excused)
    return [next(missable, 0) for _ in range(MAX_FREEZES + 1)]


class Period(StrEnum):
    TODAY = "today"
    WEEK = "week"
    MONTH = "month"
    ALL = "all"
    STREAK = "streak"


_SPELLINGS = {
    Period.TODAY: ["day", "daily"],
    Period.WEEK: ["weekly"],
    Period.MONTH: ["monthly"],
    Period.ALL: ["alltime"],
    Period.STREAK: ["streaks"],
}


def parse_period(text: str) -> Period:
    """
    >>> [parse_period(text).value for text in ["This Week", "all-time", "streaks", "daily"]]
    ['week', 'all', 'streak', 'today']
    """
    letters = "".join(filter(str.isalpha, text.lower())).removeprefix("this")
    for period, spellings in _SPELLINGS.items():
        if letters in (period, *spellings):
            return period
    raise UsageError("There is no leaderboard for {}.", text)


def month_key(day: date) -> str:
    return f"month:{day:%Y-%m}"


def period_keys(day: Day) -> dict[Period, str]:
    """The totals that a result on this day adds to. The keys are stored, so keep their form."""
    monday = day.date - timedelta(days=day.date.weekday())
    return {
        Period.TODAY: f"day:{day.date}",
        Period.WEEK: f"week:{monday}",
        Period.MONTH: month_key(day.date),
        Period.ALL: "all",
    }


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    user_id: int
    name: str
    score: int


def ranked(
    rows: Sequence[tuple[int, str, int]], first_place: int = 1, first_rank: int = 1
) -> Iterator[Standing]:
    """Ranks (user, name, score) rows that are in order. Ties share a rank: 1, 1, 3.

    For rows from the middle of a table, give the place and the rank of the first.
    """
    rank = first_rank
    for index, (user_id, name, score) in enumerate(rows):
        if index and score != rows[index - 1][2]:
            rank = first_place + index
        yield Standing(rank, user_id, name, score)
