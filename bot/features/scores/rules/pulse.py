"""How the game is doing in a server. A day's players are those who finished its daily."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from statistics import fmean

DAYS_SHOWN = 30


class Activity(StrEnum):
    """What is counted as it happens, because its own records are soon deleted."""

    RACE = "race"
    RELAY_TURN = "relay turn"


@dataclass(frozen=True, slots=True)
class Turnout:
    """One day. `players` solved the daily or gave it up, and `new` of them never had before."""

    date: date
    opened: int
    players: int
    solved: int
    new: int


@dataclass(frozen=True, slots=True)
class Pulse:
    """`days` end with today, and begin no earlier than the server's first puzzle.

    `came_back` counts the new players who played on a later day too. `returning` counts the
    players who first played before these days.
    """

    races: int
    relay_turns: int
    days: tuple[Turnout, ...] = ()
    came_back: int = 0
    returning: int = 0

    @property
    def opened(self) -> int:
        return sum(day.opened for day in self.days)

    @property
    def finished(self) -> int:
        return sum(day.players for day in self.days)

    @property
    def solved(self) -> int:
        return sum(day.solved for day in self.days)

    @property
    def new(self) -> int:
        return sum(day.new for day in self.days)

    @property
    def mean_players(self) -> float:
        """Leaves out today, which is not over. There must be an earlier day."""
        return fmean(day.players for day in self.days[:-1])

    @property
    def best_day(self) -> Turnout:
        return max(reversed(self.days), key=lambda day: day.players)
