"""A page of a leaderboard, and one player's record."""

from calendar import monthrange
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from bot.db.session import Session
from bot.features.scores.rules.history import Month
from bot.features.scores.rules.leaderboards import Period, Standing, period_keys, ranked
from bot.features.scores.rules.spread import Spread
from bot.features.scores.rules.streaks import Streak, oldest_live_solves
from bot.features.scores.service.results import current_streak
from bot.features.scores.store import history, results, streaks, totals
from bot.features.servers.rules.calendar import Day
from bot.features.servers.service.calendar import read_with_today
from bot.features.servers.store import bans, uptime
from bot.runtime.context import Runtime

PAGE_SIZE = 10

Table = totals.PointsTable | streaks.LiveStreaks


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """`page` counts from 0. `own` is the asker's row, on whichever page it is.

    `ties` maps a shared rank to its number of players. It covers the first row, the last and `own`.
    `scores` maps each score to its number of players. Only a day's board of several pages has it.
    """

    period: Period
    today: Day | None = None
    rows: tuple[Standing, ...] = ()
    own: Standing | None = None
    page: int = 0
    players: int = 0
    ties: dict[int, int] = field(default_factory=dict)
    scores: dict[int, int] = field(default_factory=dict)

    @property
    def pages(self) -> int:
        return _last_page(self.players) + 1


@dataclass(frozen=True, slots=True)
class PlayerStats:
    spread: Spread
    streak: Streak
    stars: int


class Finisher(NamedTuple):
    streak: Streak
    is_banned: bool
    today: Leaderboard | None


class StandingsService:
    def __init__(self, runtime: Runtime) -> None:
        self._database = runtime.database
        self._clock = runtime.clock

    async def page(
        self, server_id: int, user_id: int, period: Period, page: int = 0
    ) -> Leaderboard:
        now = self._clock()

        def read(db: Session, today: Day | None) -> Leaderboard:
            return _page(db, server_id, user_id, period, page, today, now)

        return await read_with_today(self._database, server_id, now, read)

    async def after_finish(self, server_id: int, user_id: int, with_table: bool) -> Finisher:
        now = self._clock()

        def read(db: Session, today: Day | None) -> Finisher:
            streak = current_streak(db, server_id, user_id, today, now)
            table = (
                _page(db, server_id, user_id, Period.TODAY, 0, today, now) if with_table else None
            )
            return Finisher(streak, bans.is_banned(db, server_id, user_id), table)

        return await read_with_today(self._database, server_id, now, read)

    async def stats(self, server_id: int, user_id: int) -> PlayerStats:
        now = self._clock()

        def gather(db: Session, today: Day | None) -> PlayerStats:
            spread = Spread(results.over_par_of_player(db, server_id, user_id))
            streak = current_streak(db, server_id, user_id, today, now)
            return PlayerStats(spread, streak, results.stars_of(db, server_id, user_id))

        return await read_with_today(self._database, server_id, now, gather)

    async def month(self, server_id: int, user_id: int, wanted: date | None) -> Month | None:
        """The month of that date, or the nearest that has puzzles. None means that none has."""
        now = self._clock()

        def read(db: Session, today: Day | None) -> Month | None:
            if today is None or (earliest := history.first_date(db, server_id)) is None:
                return None
            first = min(max(wanted or today.date, earliest), today.date).replace(day=1)
            last = first.replace(day=monthrange(first.year, first.month)[1])
            days = history.days_between(db, server_id, user_id, first, min(last, today.date))
            return Month(first, days, earliest, today, today.last_closed(now))

        return await read_with_today(self._database, server_id, now, read)


def _page(
    db: Session,
    server_id: int,
    user_id: int,
    period: Period,
    page: int,
    today: Day | None,
    now: int,
) -> Leaderboard:
    if today is None:
        return Leaderboard(period)
    table = _table(db, server_id, period, today, now)
    size = table.size(db)
    shown = min(page, _last_page(size))
    rows, own = _standings(db, table, shown), _own_standing(db, table, user_id)
    ties = _ties(db, table, [*rows[:1], *rows[-1:], *([own] if own else [])])
    scores = {}
    if isinstance(table, totals.DayTable) and size > PAGE_SIZE:
        scores = table.tally(db)
    return Leaderboard(period, today, rows, own, shown, size, ties, scores)


def _standings(db: Session, table: Table, page: int) -> tuple[Standing, ...]:
    rows = table.rows(db, page * PAGE_SIZE, PAGE_SIZE)
    ahead = table.size(db, above=rows[0][2]) if page else 0
    return tuple(ranked(rows, first_place=page * PAGE_SIZE + 1, first_rank=ahead + 1))


def _own_standing(db: Session, table: Table, user_id: int) -> Standing | None:
    if row := table.row_of(db, user_id):
        rank = 1 + table.size(db, above=row["score"])
        return Standing(rank, user_id, row["name"], row["score"], row["stars"])
    return None


def _ties(db: Session, table: Table, rows: list[Standing]) -> dict[int, int]:
    scores = {row.rank: row.score for row in rows}
    sharing = {rank: table.size(db, above=score - 1) - (rank - 1) for rank, score in scores.items()}
    return {rank: players for rank, players in sorted(sharing.items()) if players > 1}


def _table(db: Session, server_id: int, period: Period, today: Day, now: int) -> Table:
    if period is Period.TODAY:
        return totals.DayTable(server_id, today)
    if period is not Period.STREAK:
        return totals.PointsTable(server_id, period_keys(today)[period])
    return live_streaks(db, server_id, today, now)


def live_streaks(db: Session, server_id: int, today: Day, now: int) -> streaks.LiveStreaks:
    last_closed, excused = today.last_closed(now), uptime.excused_numbers(db, server_id, now)
    still_open = {*range(last_closed + 1, today.number + 1)}
    oldest_solves = oldest_live_solves(last_closed, excused)
    return streaks.LiveStreaks(server_id, oldest_solves, still_open - excused)


def _last_page(size: int) -> int:
    return max(0, size - 1) // PAGE_SIZE
