"""A race, its phases and its standings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.engine.puzzles.pool import Puzzle
from bot.errors import InputError
from bot.features.contests.rules import Contest
from bot.features.play.rules.game import Ladder, Status
from bot.runtime.clock import DAY, MINUTE

RACE = "race"
ROUNDS, USUAL_ROUNDS = range(1, 11), 5
SECONDS, USUAL_SECONDS = range(20, 301), 90
FIRST_PAR, LAST_PAR = 3, 5
BONUSES = (3, 2, 1)  # For the first three to solve a round.
MOST_RACERS, MOST_OPEN_IN_A_SERVER = 100, 25
LOBBY_LASTS, COUNTDOWN_LASTS, BREAK_LASTS = 10 * MINUTE, 5, 8
SECONDS_BETWEEN_EDITS = 2
# A race that the bot has been away from for longer than this is not resumed.
LONGEST_INTERRUPTION = 10 * MINUTE
KEPT_FOR = 7 * DAY


class RaceFault(Enum):
    BAD_ROUNDS = auto()
    BAD_SECONDS = auto()
    TOO_MANY_HERE = auto()
    FULL = auto()
    OVER = auto()
    NOT_YOURS = auto()
    HAS_BEGUN = auto()


@dataclass(eq=False)
class RaceError(InputError):
    fault: RaceFault


class Phase(StrEnum):
    """A break comes before each round. The first is the countdown."""

    LOBBY = "lobby"
    BREAK = "break"
    ROUND = "round"
    OVER = "over"


class Ending(StrEnum):
    FINISHED = "finished"
    IDLE = "idle"
    INTERRUPTED = "interrupted"
    LAPSED = "lapsed"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True)
class Race(Contest):
    """`round` and `puzzle_id` are those of the latest round to begin.

    Its current phase runs from `began_at` to `closes_at`.
    """

    mode = RACE

    starter_id: int | None
    rounds: int
    seconds: int
    phase: Phase
    ending: Ending | None
    round: int
    began_at: int
    card_edited_at: int

    def is_open(self, now: int) -> bool:
        return self.phase is not Phase.OVER

    def in_phase(self, phase: Phase, now: int, seconds: int) -> "Race":
        return replace(self, phase=phase, began_at=now, closes_at=now + seconds)

    def ended(self, ending: Ending, now: int) -> "Race":
        return replace(self.in_phase(Phase.OVER, now, 0), ending=ending)

    def next_edit_at(self, now: int, is_new_phase: bool) -> int:
        """When to edit the card. An edit for a move is put off if it would delay a new phase's."""
        at = max(now if is_new_phase else now + 1, self.card_edited_at + SECONDS_BETWEEN_EDITS)
        is_near_the_end = at >= self.closes_at - SECONDS_BETWEEN_EDITS
        return max(at, self.closes_at) if is_near_the_end and not is_new_phase else at


@dataclass(frozen=True, slots=True)
class Racer:
    """All that others may see of a player. `status` and `steps` are those of the latest round.

    `status` is None if they were not in that round. `round_place` counts those who solved it.
    """

    user_id: int
    name: str
    has_left: bool
    has_moved: bool
    is_banned: bool
    points: int
    seconds_left: int
    round_points: int
    round_place: int | None
    game_id: int | None
    status: Status | None
    steps: int


class Standing(NamedTuple):
    rank: int
    racer: Racer


class RaceRecord(NamedTuple):
    played: int
    won: int


@dataclass(frozen=True, slots=True)
class RaceView:
    """`racers` are in order of joining. It has an `answer` only once the round is over."""

    race: Race
    racers: Sequence[Racer]
    puzzle: Puzzle | None
    answer: Ladder | None

    def racer(self, user_id: int | None) -> Racer | None:
        return next((each for each in self.racers if each.user_id == user_id), None)

    @property
    def present(self) -> list[Racer]:
        """Those to show as being in the race now."""
        return [each for each in self.racers if not (each.has_left or each.is_banned)]

    @property
    def standings(self) -> list[Standing]:
        return standings(self.racers)

    @property
    def has_podium(self) -> bool:
        return has_podium(self.race, self.racers)


def check_shape(rounds: int, seconds: int) -> None:
    if rounds not in ROUNDS:
        raise RaceError(RaceFault.BAD_ROUNDS)
    if seconds not in SECONDS:
        raise RaceError(RaceFault.BAD_SECONDS)


def pars_for(rounds: int) -> list[int]:
    """
    >>> pars_for(1), pars_for(2), pars_for(5)
    ([3], [3, 5], [3, 3, 4, 4, 5])
    """
    climb = LAST_PAR - FIRST_PAR
    return [FIRST_PAR + climb * index // max(1, rounds - 1) for index in range(rounds)]


def bonus_for(place: int) -> int:
    return BONUSES[place - 1] if place <= len(BONUSES) else 0


def standings(racers: Iterable[Racer]) -> list[Standing]:
    """Ranks by points, then by time. It omits the banned, and any who left without a move."""
    took_part = (each for each in racers if each.has_moved or not each.has_left)
    ranked = [each for each in took_part if not each.is_banned]
    ranked.sort(key=_score, reverse=True)
    scores = [*map(_score, ranked)]
    return [Standing(1 + scores.index(_score(racer)), racer) for racer in ranked]


def has_podium(race: Race, racers: Iterable[Racer]) -> bool:
    was_played_out = race.ending not in (None, Ending.CANCELLED)
    return was_played_out and any(each.racer.points for each in standings(racers))


def winners(racers: Sequence[Racer]) -> list[Racer]:
    """Nobody wins alone, or with no points."""
    movers = [each for each in standings(racers) if each.racer.has_moved]
    return [racer for rank, racer in movers if rank == 1 and racer.points and len(movers) > 1]


def _score(racer: Racer) -> tuple[int, int]:
    return racer.points, racer.seconds_left
