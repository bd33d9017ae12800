"""Times are Unix seconds, which daylight saving does not disturb. The clock is always passed in."""

from collections.abc import Callable

Clock = Callable[[], int]

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


class WrongClockError(Exception):
    """A clock raises this when it cannot be trusted. Let it abort whatever needed the time."""
