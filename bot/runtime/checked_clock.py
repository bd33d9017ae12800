"""A clock that refuses to give a wrong time, so that no feature has to check it."""

import logging
from datetime import timedelta
from time import monotonic

from bot.runtime.clock import MINUTE, Clock, WrongClockError

log = logging.getLogger(__name__)

MAX_SKEW = 5 * MINUTE


class CheckedClock:
    """The host's clock, which raises `WrongClockError` unless it agrees with Discord's.

    Between Discord's answers, its time is carried forward on the monotonic clock. So a leap of the
    host's clock is noticed by the very next reading.
    """

    def __init__(self, host_clock: Clock) -> None:
        self._host_clock = host_clock
        self._discord_offset: float | None = None
        self._was_wrong = False

    def __call__(self) -> int:
        now = self._host_clock()
        if problem := self._check(now):
            raise WrongClockError(problem)
        return now

    def set_discord_time(self, time: float) -> None:
        self._discord_offset = time - monotonic()
        self.problem()  # Logs a change at once.

    def problem(self) -> str | None:
        """Says why the clock is not trusted, or returns None if it is."""
        return self._check(self._host_clock())

    def _check(self, now: int) -> str | None:
        if self._discord_offset is None:
            return "not yet compared with Discord's"
        skew = round(now - self._discord_offset - monotonic())
        is_wrong = abs(skew) > MAX_SKEW
        problem = _describe(skew) if is_wrong else None
        if is_wrong and not self._was_wrong:
            log.error("The clock is %s. Games, posts and deletions wait until it is set", problem)
        elif self._was_wrong and not is_wrong:
            log.info("The clock agrees with Discord's again")
        self._was_wrong = is_wrong
        return problem


def _describe(skew: int) -> str:
    direction = "ahead of" if skew > 0 else "behind"
    return f"{timedelta(seconds=abs(skew))} {direction} Discord's"
