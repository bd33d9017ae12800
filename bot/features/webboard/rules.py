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
SIGN_IN_LASTS = 90 * DAY  # From the browser's last visit.
# Discord is then asked again whether the player is still in the server.
MEMBERSHIP_TRUSTED_FOR = 55 * MINUTE
MOST_SESSIONS_EACH, MOST_BROWSERS_EACH, MOST_SERVERS_OFFERED = 500, 20, 10
MOST_OTHERS_SHOWN = 8


class AccessFault(Enum):
    SESSION_OVER = auto()
    NO_SUCH_GAME = auto()
    NO_DAILY = auto()
    NOT_A_MEMBER = auto()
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


class WebSession(NamedTuple):
    visitor: Visitor
    expires_at: int


class Browser(NamedTuple):
    """A browser that stays signed in. `server_id` is where it last played, or 0."""

    key: str
    user_id: int
    name: str
    server_id: int
    language: str | None


class Membership(NamedTuple):
    """What Discord last said of a person in a server. `name` is None if they have left it."""

    name: str | None
    checked_at: int
    channel_id: int = 0

    def is_trusted(self, now: int) -> bool:
        return self.name is not None and now - self.checked_at < MEMBERSHIP_TRUSTED_FOR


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
