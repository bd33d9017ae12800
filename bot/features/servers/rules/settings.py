"""What a setting is, and the settings that every feature needs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from bot.engine.words import ENGLISH
from bot.errors import UsageError
from bot.features.servers.rules.calendar import Day, Schedule
from bot.features.servers.rules.timezones import zone_named
from bot.runtime.clock import HOUR

LONGEST_UNANNOUNCED_WAIT = 36 * HOUR

T = TypeVar("T")
Changes = dict["Setting[Any]", object]


@dataclass(frozen=True)
class Setting(Generic[T]):
    """A value is stored as text under `name`, and `type` turns that text back into the value."""

    name: str
    type: Callable[[str], T]
    default: T

    def to(self, value: T) -> Changes:
        """Returns the change to this value. Join several changes with `|`."""
        return {self: value}

    def parse(self, text: str | None) -> T:
        if not text:
            return self.default
        return cast(T, text == "True") if self.type is bool else self.type(text)


TIMEZONE = Setting("timezone", str, "UTC")
PUZZLE_HOUR = Setting("hour", int, 0)
LANGUAGE = Setting("language", str, ENGLISH)
PREFIX = Setting[str | None]("prefix", str, None)  # None means the host's prefix.


@dataclass(frozen=True, slots=True)
class ServerSettings:
    """One server's settings, read as in `settings[LANGUAGE]`."""

    server_id: int
    stored: Mapping[str, str]

    def __getitem__(self, setting: Setting[T]) -> T:
        return setting.parse(self.stored.get(setting.name))

    @property
    def schedule(self) -> Schedule:
        return Schedule(zone_named(self[TIMEZONE]), self[PUZZLE_HOUR])


@dataclass(frozen=True, slots=True)
class SettingsChange:
    """`changes` is what the admin asked for. `moved_day` is today, if its end has moved."""

    settings: ServerSettings
    changes: Changes
    moved_day: Day | None


@dataclass(eq=False)
class LongWait(Exception):
    """A change was not saved, as the next puzzle would come at `then`, not at `planned`."""

    settings: ServerSettings
    changes: Changes
    planned: int
    then: int


@dataclass(eq=False)
class HourError(UsageError):
    text: str
    could_be: tuple[int, ...] = ()
