"""The world's days, and how a player compares with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from bot.engine.puzzles.pool import Puzzle
from bot.features.play.rules.game import Game, Status
from bot.features.scores.rules.streaks import Streak
from bot.features.servers.rules.calendar import Day, is_lost_to_outages
from bot.runtime.clock import DAY

# Numbers are stored, so do not change this. It is the day before #1, at midnight UTC.
_DATE_ZERO, _TIME_ZERO = date(2025, 12, 31), 1_767_139_200
GAVE_UP = -1
WORLD_DAILY = "world"


class WorldPuzzle(NamedTuple):
    number: int
    puzzle_id: int
    puzzle: Puzzle


@dataclass(frozen=True, slots=True)
class WorldView:
    """A game of the world daily. `previous_game` is the day before's, while it can be finished.

    After the finish, `tally` counts the finishers by their steps over par, or by `GAVE_UP`.
    """

    day: Day
    is_todays: bool
    previous_game: Game | None = None
    streak: Streak | None = None
    tally: Mapping[int, int] | None = None


def day_numbered(number: int) -> Day:
    starts_at = _TIME_ZERO + number * DAY
    return Day(number, _DATE_ZERO + timedelta(number), starts_at, starts_at + DAY)


def day_at(moment: int) -> Day:
    """
    >>> day_at(1_767_225_600).number, day_at(1_767_225_600).date.isoformat()
    (1, '2026-01-01')
    """
    return day_numbered((moment - _TIME_ZERO) // DAY)


def excused_numbers(outages: Sequence[tuple[int, int]]) -> set[int]:
    touched = {
        n for begin, end in outages for n in range(day_at(begin).number, day_at(end).number + 1)
    }
    return {number for number in touched if is_lost_to_outages(day_numbered(number), outages)}


def band_of(game: Game) -> int:
    return game.over_par if game.status is Status.SOLVED else GAVE_UP


def share_beaten(game: Game, tally: Mapping[int, int]) -> float:
    """The fraction of the other finishers who took more steps, or gave up."""
    others = sum(tally.values()) - 1
    if game.status is not Status.SOLVED or others < 1:
        return 0
    worse = (count for band, count in tally.items() if band == GAVE_UP or band > game.over_par)
    return sum(worse) / others
