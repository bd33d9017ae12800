"""Which date is meant, and what may be scheduled."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from enum import Enum, auto
from typing import NamedTuple

from bot.errors import InputError
from bot.features.play.rules.game import LONGEST_TITLE

DAYS_AHEAD = 730
PAGE_SIZE = 10


class WrittenDate(NamedTuple):
    day: int
    month: int
    year: int | None = None
    weekday: int | None = None
    names_month: bool = False


# One way to read what was typed. A number counts the days from today.
Reading = WrittenDate | int


class ScheduleFault(Enum):
    BAD_DATE = auto()
    AMBIGUOUS_ORDER = auto()
    AMBIGUOUS_MONTH = auto()
    WRONG_WEEKDAY = auto()
    TOO_LATE = auto()
    TOO_FAR = auto()
    TAKEN = auto()
    NOTHING_THERE = auto()
    TITLE_TOO_LONG = auto()


@dataclass(eq=False)
class ScheduleError(InputError):
    """It does not include what was typed, since the pair is secret."""

    fault: ScheduleFault


def date_meant(readings: Collection[Reading], today: date, in_play: date = date.max) -> date:
    """The one date that the readings give. With no year, it is the next such date.

    `today` is the calendar's date. `in_play` is the current puzzle's, which may be yesterday's.
    That date is not moved on to next year.

    >>> str(date_meant([WrittenDate(14, 2)], date(2026, 3, 9)))
    '2027-02-14'
    """
    found, fault = {}, ScheduleFault.BAD_DATE
    for reading in readings:
        if isinstance(reading, int):
            return today + timedelta(days=reading)
        if day := _on_the_calendar(reading, min(today, in_play)):
            if reading.weekday in (None, day.weekday()):
                found[day] = reading
            else:
                fault = ScheduleFault.WRONG_WEEKDAY
    if len(found) == 1:
        return next(iter(found))
    if found:
        is_named = all(reading.names_month for reading in found.values())
        fault = ScheduleFault.AMBIGUOUS_MONTH if is_named else ScheduleFault.AMBIGUOUS_ORDER
    raise ScheduleError(fault)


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


def _on_the_calendar(written: WrittenDate, first: date) -> date | None:
    # Within five years there is a 29 February.
    for year in range(first.year, first.year + 5) if written.year is None else [written.year]:
        with suppress(ValueError):
            if (day := date(year, written.month, written.day)) >= first or written.year:
                return day
    return None
