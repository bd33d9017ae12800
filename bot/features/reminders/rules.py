"""A player's reminder, and when it is due."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.features.servers.rules.calendar import Day, Schedule
from bot.features.servers.rules.timezones import zone_named

WORLD = 0  # In place of a server's ID, it means the world daily.
DAYS_OF_ABSENCE = 14
HOURS_BEFORE_THE_CHANGE = 6


class Reminder(NamedTuple):
    user_id: int
    server_id: int
    hour: int
    timezone: str
    set_at: int
    due_at: int
    language: str


@dataclass(frozen=True, slots=True)
class ReminderDM:
    """What one DM says. `is_last` means that the player has been away so long that it ends."""

    reminder: Reminder
    day: Day
    is_last: bool


def next_time(hour: int, timezone: str, now: int) -> int:
    schedule = Schedule(zone_named(timezone), hour)
    return schedule.start_of(schedule.date_at(now) + timedelta(days=1))


def default_hour(timezone: str, next_puzzle_at: int) -> int:
    """An hour that leaves time to play before the next puzzle."""
    moment = datetime.fromtimestamp(next_puzzle_at, zone_named(timezone))
    return (moment.hour - HOURS_BEFORE_THE_CHANGE) % 24
