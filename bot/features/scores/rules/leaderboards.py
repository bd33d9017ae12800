"""The periods that leaderboards cover, and ranking within one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from bot.errors import UsageError
from bot.features.servers.rules.calendar import Day

ALL_TIME = "all"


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


@dataclass(eq=False)
class PeriodError(UsageError):
    text: str


def parse_period(text: str) -> Period:
    """
    >>> [parse_period(text).value for text in ["This Week", "all-time", "streaks", "daily"]]
    ['week', 'all', 'streak', 'today']
    """
    letters = "".join(filter(str.isalnum, text.lower())).removeprefix("this")
    for period, spellings in _SPELLINGS.items():
        if letters in (period, *spellings):
            return period
    raise PeriodError(text)


def day_key(day: date) -> str:
    return f"day:{day}"


def week_key(day: date) -> str:
    return f"week:{day - timedelta(days=day.weekday())}"


def month_key(day: date) -> str:
    return f"month:{day:%Y-%m}"


def period_keys(day: Day) -> dict[Period, str]:
    """The totals that a result on this day adds to. The keys are stored, so keep their form."""
    return {
        Period.TODAY: day_key(day.date),
        Period.WEEK: week_key(day.date),
        Period.MONTH: month_key(day.date),
        Period.ALL: ALL_TIME,
    }


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    user_id: int
    name: str
    score: int
    stars: int = 0


def ranked(
    rows: Sequence[tuple[int, str, int, int]], first_place: int = 1, first_rank: int = 1
) -> Iterator[Standing]:
    """Ranks (user, name, score, stars) rows that are in order. Equal scores share a rank: 1, 1, 3.

    For rows from the middle of a table, give the place and the rank of the first.
    """
    rank = first_rank
    for index, (user_id, name, score, stars) in enumerate(rows):
        if index and score != rows[index - 1][2]:
            rank = first_place + index
        yield Standing(rank, user_id, name, score, stars)
