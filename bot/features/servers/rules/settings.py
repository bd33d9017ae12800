"""A server's settings, and reading what an admin types for them."""

import re
from collections.abc import Set
from dataclasses import asdict, dataclass, replace
from enum import Enum, StrEnum, auto
from typing import Any, Self

from bot.engine.puzzles.pool import DAILY_PARS, DEFAULT_LENGTH
from bot.engine.tokens import bare
from bot.engine.words import ENGLISH
from bot.errors import InputError, UsageError
from bot.features.servers.rules.calendar import Day, Schedule
from bot.features.servers.rules.timezones import zone_named
from bot.runtime.clock import HOUR

LONGEST_UNANNOUNCED_WAIT = 36 * HOUR


class SettingsFault(Enum):
    BAD_PREFIX = auto()
    EVERYONE_ROLE = auto()
    BAD_LENGTH = auto()


@dataclass(eq=False)
class SettingsError(InputError):
    fault: SettingsFault


@dataclass(eq=False)
class HourError(UsageError):
    text: str


class Results(StrEnum):
    """Where Shares go. When it is off, each stays where it was pressed. The values are stored."""

    OFF = "off"
    CHANNEL = "channel"
    THREAD = "thread"
    MESSAGE = "message"


@dataclass(frozen=True, slots=True)
class ServerSettings:
    """A server's settings. If `prefix` is None, the host's prefix applies.

    `is_role_open` means that whoever chose the role to ping could have given it to anyone.
    """

    server_id: int
    timezone: str = "UTC"
    hour: int = 0
    length: int = DEFAULT_LENGTH
    prefix: str | None = None
    channel_id: int | None = None
    role_id: int | None = None
    posting: bool = True
    results: Results = Results.OFF
    results_channel_id: int | None = None
    publishes: bool = False
    is_role_open: bool = False
    language: str = ENGLISH

    @property
    def schedule(self) -> Schedule:
        return Schedule(zone_named(self.timezone), self.hour)

    def changed(self, **changes: Any) -> Self:
        if changes.get("role_id") == self.server_id:  # @everyone has the server's ID.
            raise SettingsError(SettingsFault.EVERYONE_ROLE)
        if changes.get("length", DEFAULT_LENGTH) not in DAILY_PARS:
            raise SettingsError(SettingsFault.BAD_LENGTH)
        return replace(self, **changes)

    def differences_from(self, old: "ServerSettings") -> dict[str, object]:
        return {name: new for name, new in asdict(self).items() if new != getattr(old, name)}


@dataclass(eq=False)
class LongWait(Exception):
    """These settings were not saved, as the next puzzle would come at `then`, not at `planned`.

    `names` are the settings that the admin gave.
    """

    settings: ServerSettings
    names: Set[str]
    planned: int
    then: int


def check_wait(settings: ServerSettings, names: Set[str], today: Day, moved: Day, now: int) -> None:
    if moved.ends_at > max(today.ends_at, now + LONGEST_UNANNOUNCED_WAIT):
        raise LongWait(settings, names, today.ends_at, moved.ends_at)


@dataclass(frozen=True, slots=True)
class SettingsChange:
    """`names` are the settings that an admin gave. `moved_day` is today, if its end has moved."""

    settings: ServerSettings
    names: Set[str]
    moved_day: Day | None


def parse_hour(text: str) -> int:
    """
    >>> [parse_hour(text) for text in ["9", "21:00", "9 PM", "12am", "18h", "7 Uhr"]]
    [9, 21, 21, 0, 18, 7]
    """
    if match := re.fullmatch(r"(\d{1,2})(?:[:.h]00)? ?(?:([ap]m)|h|uhr)?", bare(text).lower()):
        hour, half = int(match[1]), match[2]
        if "-" in text:
            raise HourError(text)
        if half and 1 <= hour <= 12:
            return hour % 12 + (12 if half == "pm" else 0)
        if not half and hour < 24:
            return hour
    raise HourError(text)
