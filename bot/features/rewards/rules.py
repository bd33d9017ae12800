"""What earns a role, and which roles to give or take back."""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from datetime import timedelta
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.errors import InputError
from bot.features.scores.rules.leaderboards import day_key, month_key, week_key
from bot.features.servers.rules.calendar import Day

MOST_REWARDS = 10
LONGEST_STREAK = 3650


class Achievement(StrEnum):
    """What a role is given for. The values are stored."""

    DAY = "day"
    WEEK = "week"
    MONTH = "month"
    STREAK = "streak"


class RewardFault(Enum):
    NEEDS_DAYS = auto()
    TAKES_NO_DAYS = auto()
    TOO_MANY = auto()
    NO_SUCH_REWARD = auto()
    IS_PINGED = auto()


@dataclass(eq=False)
class RewardError(InputError):
    fault: RewardFault


class Goal(NamedTuple):
    """`days` is the length of a streak, or else 0."""

    feat: Achievement
    days: int = 0


class Award(NamedTuple):
    role_id: int
    user_id: int


class State(StrEnum):
    """How far an award has got. The values are stored."""

    GIVING = "giving"  # Discord may or may not have been told.
    GIVEN = "given"
    THEIR_OWN = "their own"  # They had the role already, so it is not the bot's to take.
    ABSENT = "absent"  # They have left the server.


class Changes(NamedTuple):
    """The roles to take back and to give, each with its stored state, if it has one."""

    to_take: Mapping[Award, State]
    to_give: Mapping[Award, State | None]


def check_goal(goal: Goal) -> None:
    if goal.feat is Achievement.STREAK and not 1 <= goal.days <= LONGEST_STREAK:
        raise RewardError(RewardFault.NEEDS_DAYS)
    if goal.feat is not Achievement.STREAK and goal.days:
        raise RewardError(RewardFault.TAKES_NO_DAYS)


def finished_periods(last_closed: Day, first_open: Day) -> dict[Achievement, str]:
    """The keys of the latest day, week and month whose puzzles have all closed."""
    return {
        Achievement.DAY: day_key(last_closed.date),
        Achievement.WEEK: week_key(first_open.date - timedelta(weeks=1)),
        Achievement.MONTH: month_key(first_open.date.replace(day=1) - timedelta(days=1)),
    }


def changes(earned: Set[Award], held: Mapping[Award, State], erased: Set[Award]) -> Changes:
    unsettled = [each for each in earned - erased if held.get(each) in (None, State.GIVING)]
    return Changes(
        {each: state for each, state in held.items() if each not in earned or each in erased},
        {each: held.get(each) for each in sorted(unsettled)},
    )


def next_closing(today: Day, now: int) -> int:
    """Returns when a puzzle next closes, which is when winners change and streaks end."""
    return today.previous_closes_at if now < today.previous_closes_at else today.closes_at
