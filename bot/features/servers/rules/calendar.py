"""A server's series of days."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta, tzinfo

from bot.runtime.clock import HOUR

GRACE = HOUR  # A puzzle can be finished for this long after its day.
SHORTEST_DAY = 12 * HOUR
LONGEST_TOLERATED_OUTAGE = 6 * HOUR
_ONE_DAY = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Day:
    """The period of one puzzle. Numbers have no gaps: a date that was skipped has no Day."""

    number: int
    date: date
    starts_at: int
    ends_at: int

    @property
    def closes_at(self) -> int:
        return self.ends_at + GRACE

    @property
    def previous_closes_at(self) -> int:
        return self.starts_at + GRACE

    def last_closed(self, now: int) -> int:
        """Returns the number of the latest puzzle that has closed. `now` must be in this day."""
        return max(0, self.number - (2 if now < self.previous_closes_at else 1))


@dataclass(frozen=True, slots=True)
class Schedule:
    zone: tzinfo
    hour: int

    def start_of(self, day: date) -> int:
        """Returns when the day starts.

        If the clocks skip that hour, it starts an hour later. If they repeat it, the first counts.
        """
        return int(datetime.combine(day, time(self.hour), self.zone).timestamp())

    def date_at(self, moment: int) -> date:
        day = datetime.fromtimestamp(moment, self.zone).date() + _ONE_DAY
        while self.start_of(day) > moment:
            day -= _ONE_DAY
        return day

    def first_day(self, now: int) -> Day:
        today = self.date_at(now)
        return self._day(1, today, self.start_of(today))

    def days_after(self, day: Day, now: int) -> Iterator[Day]:
        """The days that have begun since `day`, whether or not anyone played them."""
        while day.ends_at <= now:
            next_date = max(self.date_at(day.ends_at), day.date + _ONE_DAY)
            day = self._day(day.number + 1, next_date, day.ends_at)
            yield day

    def day_at(self, now: int, latest: Day | None) -> Day:
        """Today, given the latest day that is stored."""
        if latest is None:
            return self.first_day(now)
        return [latest, *self.days_after(latest, now)][-1]

    def reschedule(self, day: Day, now: int) -> Day:
        """Moves the end of `day` to the first future change of day that leaves it long enough."""
        earliest = max(day.starts_at + SHORTEST_DAY, now + 1)
        next_date = day.date + _ONE_DAY
        while self.start_of(next_date) < earliest:
            next_date += _ONE_DAY
        return replace(day, ends_at=self.start_of(next_date))

    def _day(self, number: int, day: date, starts_at: int) -> Day:
        return self.reschedule(Day(number, day, starts_at, starts_at), starts_at)


def is_lost_to_outages(day: Day, outages: Iterable[tuple[int, int]]) -> bool:
    down = sum(max(0, min(end, day.ends_at) - max(begin, day.starts_at)) for begin, end in outages)
    return down > LONGEST_TOLERATED_OUTAGE
