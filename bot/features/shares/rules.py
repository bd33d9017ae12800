"""Where Shares go, and what is stored of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.features.play.rules.game import Daily, Game
from bot.features.posts.rules import POST_CHANNEL, POSTING
from bot.features.servers.rules.settings import ServerSettings, Setting

ROWS_SHOWN = 15
UNRANKED = -1  # The points of any other game, which sorts it after the daily's.


class Results(StrEnum):
    """Where Shares go. When it is off, each stays where it was pressed. The values are stored."""

    OFF = "off"
    CHANNEL = "channel"
    THREAD = "thread"
    MESSAGE = "message"


RESULTS = Setting("results", Results, Results.OFF)
RESULTS_CHANNEL = Setting[int | None]("results_channel_id", int, None)


class Share(NamedTuple):
    """`number` is its day. `channel_id` is where it was pressed, and is used if others fail."""

    game_id: int
    server_id: int
    user_id: int
    name: str
    number: int
    channel_id: int | None
    points: int
    strip: str
    is_collected: bool
    shared_at: int


class MessageAddress(NamedTuple):
    channel_id: int
    message_id: int


@dataclass(frozen=True, slots=True)
class Destination:
    """`post` is the daily post of the Share's day, if there is one."""

    settings: ServerSettings
    daily: Daily | None
    post: MessageAddress | None


@dataclass(frozen=True, slots=True)
class Digest:
    """A day's Shares, best first. The first few come with their games."""

    number: int
    destination: Destination
    shares: Sequence[Share]
    games: Sequence[Game]
    sent: MessageAddress | None
    shown_until: int

    @property
    def latest_at(self) -> int:
        return max((share.shared_at for share in self.shares), default=0)

    @property
    def has_news(self) -> bool:
        return self.latest_at > self.shown_until


def are_redirected(settings: ServerSettings) -> bool:
    """Whether Shares go elsewhere. They do not if the channel or the post for them is missing."""
    match settings[RESULTS]:
        case Results.OFF:
            return False
        case Results.CHANNEL:
            return settings[RESULTS_CHANNEL] is not None
        case Results.THREAD:
            return settings[POSTING] and settings[POST_CHANNEL] is not None
        case Results.MESSAGE:
            return True
