"""Reading a date, and what may be scheduled."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from enum import Enum, auto

from bot.errors import InputError
from bot.features.play.rules.game import LONGEST_TITLE

DAYS_AHEAD = 730
PAGE_SIZE = 10

_FORMS = ["%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %m %Y", "%m %d %Y"]
# As in "3rd of Sept".
_NEEDLESS = re.compile(r"(?<=\d)(st|nd|rd|th)\b|\bof(?= \w)|(?<=sep)t\b")


class ScheduleFault(Enum):
    BAD_DATE = auto()
    AMBIGUOUS_DATE = auto()
    TOO_LATE = auto()
    TOO_FAR = auto()
    TAKEN = auto()
    NOTHING_THERE = auto()
    TITLE_TOO_LONG = auto()


@dataclass(eq=False)
class ScheduleError(InputError):
    """It does not include what was typed, since the pair is secret."""

    fault: ScheduleFault


def dates_meant(text: str, today: date, in_play: date = date.max) -> set[date]:
    """Every date that the text could mean. With no year, it is the next such date.

    `today` is the calendar's date. `in_play` is the current puzzle's, which may be yesterday, and
    then still means this year.

    >>> [sorted(map(str, dates_meant(t, date(2026, 3, 9)))) for t in ["Feb 14th", "4/5/2026"]]
    [['2027-02-14'], ['2026-04-05', '2026-05-04']]
    """
    plain = " ".join(re.findall(r"\d+|[^\W\d_]+", _NEEDLESS.sub("", text.lower())))
    if plain == "today":
        return {today}
    if plain == "tomorrow":
        return {today + timedelta(days=1)}
    found, first = set(), min(today, in_play)
    for form in _FORMS:
        coming = (_read(f"{plain} {first.year + ahead}", form) for ahead in range(3))
        if day := _read(plain, form) or next((d for d in coming if d and d >= first), None):
            found.add(day)
    return found


def parse_date(text: str, today: date, in_play: date = date.max) -> date:
    dates = dates_meant(text, today, in_play)
    if len(dates) != 1:
        raise ScheduleError(ScheduleFault.AMBIGUOUS_DATE if dates else ScheduleFault.BAD_DATE)
    return dates.pop()


def check_date(day: date, first_free: date) -> None:
    if day < first_free:
        raise ScheduleError(ScheduleFault.TOO_LATE)
    if day > first_free + timedelta(DAYS_AHEAD):
        raise ScheduleError(ScheduleFault.TOO_FAR)


def checked_title(typed: str) -> str:
    title = " ".join(typed.split())
    if len(title) > LONGEST_TITLE:
        raise ScheduleError(ScheduleFault.TITLE_TOO_LONG)
    return title


def _read(text: str, form: str) -> date | None:
    with suppress(ValueError):
        return datetime.strptime(text, form).replace(tzinfo=UTC).date()
    return None
