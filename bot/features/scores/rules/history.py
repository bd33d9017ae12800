"""How a player did on each day of a month."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.features.servers.rules.calendar import Day


class Outcome(StrEnum):
    AT_PAR = "at-par"
    SOLVED = "solved"
    GAVE_UP = "gave-up"
    SOLVED_LATER = "solved-later"
    NOT_PLAYED = "not-played"


class PastDay(NamedTuple):
    number: int
    date: date
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Month:
    """`days` are those that had a puzzle, and `earliest` is the date of the server's first."""

    first: date
    days: list[PastDay]
    earliest: date
    today: Day
    last_closed: int


def outcome_of(has_result: bool, steps: int | None, par: int, is_solved_later: bool) -> Outcome:
    """`steps` is None for a player who gave up, or has no result."""
    if steps is not None:
        return Outcome.AT_PAR if steps <= par else Outcome.SOLVED
    if is_solved_later:
        return Outcome.SOLVED_LATER
    return Outcome.GAVE_UP if has_result else Outcome.NOT_PLAYED
