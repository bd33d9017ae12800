"""What one server ought to show, worked out from the manual with none of the bot's code."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from itertools import count, pairwise
from zoneinfo import ZoneInfo

HOUR = timedelta(hours=1)


@dataclass
class Result:
    points: int
    ladder: tuple[str, ...]
    is_voided: bool = False


@dataclass
class Day:
    number: int
    date: date
    begins: datetime
    ends: datetime
    is_excused: bool = False
    results: dict[int, Result] = field(default_factory=dict)


class Ledger:
    """`outages` is a list of (began, ended) that every server shares."""

    def __init__(self, zone, hour, now, outages):
        self.zone, self.hour, self.outages = zone, hour, outages
        self.banned, self.freezes_used = set(), 0
        first = self._date_at(now)
        self.days = [Day(1, first, self._start(first), self._start(first + timedelta(1)))]

    def today(self, now):
        while (last := self.days[-1]).ends <= now:
            on = max(last.date + timedelta(1), self._date_at(last.ends))
            self.days.append(day := Day(last.number + 1, on, last.ends, last.ends))
            day.ends = self._end(day, day.begins)
        return last

    def move(self, zone, hour, now):
        day, self.zone, self.hour = self.today(now), zone, hour
        promised, day.ends = day.ends, self._end(day, now)
        day.is_excused |= day.ends < promised

    def was_down(self, day):
        overlaps = (min(end, day.ends) - max(begin, day.begins) for begin, end in self.outages)
        return sum((each for each in overlaps if each > timedelta()), timedelta()) > 6 * HOUR

    def streak(self, player, now):
        length = freezes = 0
        solved = {day.number for day in self.days if self._points(day, player)}
        latest = max(solved, default=0)
        for day in self.days:
            is_over = player in day.results or now >= day.ends + HOUR or day.number < latest
            if day.number in solved:
                length += 1
                freezes = min(2, freezes + (length % 7 == 0))
            elif is_over and length and not day.is_excused and not self.was_down(day):
                self.freezes_used += freezes > 0
                length, freezes = (length, freezes - 1) if freezes else (0, 0)
        return length

    def scores(self, period, players, now):
        if period == "streak":
            streaks = {each: self.streak(each, now) for each in {*players} - self.banned}
            return {each: length for each, length in streaks.items() if length}
        return self._totals(period, self.today(now).date)

    def winners(self, period, now):
        """Those who led the latest day, week or month whose puzzles have all closed."""
        closed = [day for day in self.days if now >= day.ends + HOUR]
        if not closed:
            return set()
        first_open = self.days[len(closed)].date
        within = {
            "today": closed[-1].date,
            "week": first_open - timedelta(7),
            "month": first_open - timedelta(first_open.day),
        }
        totals = self._totals(period, within[period])
        return {each for each, points in totals.items() if points == max(1, *totals.values())}

    def crowd(self, day, ladder):
        """How many finished that day's puzzle, and how many of them took each step of a ladder."""
        counted = [
            {*pairwise(result.ladder)}
            for player, result in day.results.items()
            if not (result.is_voided or player in self.banned)
        ]
        return len(counted), [sum(step in each for each in counted) for step in pairwise(ladder)]

    def _totals(self, period, within):
        name_of = {
            "today": lambda on: on,
            "week": lambda on: on.isocalendar()[:2],
            "month": lambda on: (on.year, on.month),
            "all": lambda on: None,
        }[period]
        totals, wanted = {}, name_of(within)
        for day in self.days:
            for player, result in day.results.items() if name_of(day.date) == wanted else ():
                if not (result.is_voided or player in self.banned):
                    totals[player] = totals.get(player, 0) + result.points
        return totals

    def _points(self, day, player):
        result = day.results.get(player)
        return result.points if result and not result.is_voided else 0

    def _start(self, on):
        local = datetime(on.year, on.month, on.day, self.hour, tzinfo=ZoneInfo(self.zone))
        return local.astimezone(UTC)

    def _date_at(self, moment):
        dates = (moment.date() + timedelta(2 - back) for back in count())
        return next(on for on in dates if self._start(on) <= moment)

    def _end(self, day, now):
        """No date gets two puzzles, and no puzzle has under 12 hours."""
        starts = (self._start(day.date + timedelta(ahead)) for ahead in count(1))
        return next(each for each in starts if each > now and each >= day.begins + 12 * HOUR)


class RaceLedger:
    def __init__(self):
        self.played, self.won, self.podiums = Counter(), Counter(), 0

    def note(self, racers, solvers, banned):
        """Takes a race of one round, with its solvers in order. Returns whether it was won."""
        ranked = [each for each in racers if each not in banned]
        first = next((each for each in solvers if each not in banned), None)
        if first is None:
            return False
        self.podiums += 1
        self.played.update(ranked)
        self.won[first] += len(ranked) > 1
        return len(ranked) > 1


class RelayLedger:
    def __init__(self, par):
        self.run = self.targets = self.record = 0
        self.words = Counter()
        self.begin_run(par)

    def begin_run(self, par):
        self.run, self.record = self.run + 1, max(self.record, self.targets)
        self.targets, self.steps_left = 0, 15
        self.set_target(par)

    def set_target(self, par):
        self.steps_left = max(par, min(15, self.steps_left) + par + 6 - self.targets // 10)

    def note(self, player, is_target, next_par):
        """Takes an accepted turn, and returns what kind it was."""
        self.words[player] += 1
        self.steps_left -= 1
        if is_target:
            self.targets += 1
            self.set_target(next_par)
            return "relay targets"
        if self.steps_left == 0:
            self.begin_run(next_par)
            return "relay runs out of steps"
        return "relay steps"
