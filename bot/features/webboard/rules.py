"""Who may use the web board, and what it may know of a puzzle and of other players."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.features.play.rules.game import Status
from bot.features.play.rules.requests import Visitor
from bot.runtime.clock import DAY, HOUR, MINUTE

SESSION_LASTS = DAY
# Every message board carries a link, so a token is reused for a while to save a write per move.
TOKEN_REUSED_FOR = HOUR
LAUNCH_LASTS = 10 * MINUTE
TAKEN_LAUNCH_LASTS = 20
TOKEN_LENGTH = 32
MOST_SESSIONS_EACH = 500
MOST_OTHERS_SHOWN = 8


class AccessFault(Enum):
    SESSION_OVER = auto()
    NO_SUCH_GAME = auto()
    NO_DAILY = auto()
    NOT_FINISHED = auto()
    NO_MAP = auto()
    SIGN_IN_REFUSED = auto()
    TOO_FAST = auto()
    TOO_MANY_SOCKETS = auto()
    DISCORD_UNAVAILABLE = auto()
    CANNOT_POST = auto()


@dataclass(eq=False)
class AccessError(Exception):
    fault: AccessFault


class SignIn(NamedTuple):
    """Who Discord says is in an Activity, and the token with which its SDK authenticates."""

    visitor: Visitor
    access_token: str


class Climber(NamedTuple):
    """All that one player may see of another's game."""

    user_id: int
    name: str
    steps: int
    status: Status


def others_among(climbers: Iterable[Climber], user_id: int) -> list[Climber]:
    """Takes the most recent first, and orders them so that a move seldom shuffles them."""
    latest: dict[int, Climber] = {}
    for climber in climbers:
        if climber.user_id != user_id and len(latest) < MOST_OTHERS_SHOWN:
            latest.setdefault(climber.user_id, climber)  # The archive can be played again.
    return sorted(
        latest.values(), key=lambda each: (each.status is not Status.PLAYING, each.user_id)
    )
