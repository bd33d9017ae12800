"""Times are Unix seconds, which no clock change disturbs. The clock is always passed in."""

from collections.abc import Callable

Clock = Callable[[], int]

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
