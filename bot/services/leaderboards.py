"""One page of a leaderboard."""

from asyncio import to_thread
from dataclasses import dataclass

from bot.core.calendar import Clock, Day
from bot.core.scoring import Period, Standing, oldest_live_solve, period_keys, ranked
from bot.services import streaks
from bot.services.series import caught_up
from bot.storage import players, results
from bot.storage.database import Database
from bot.storage.session import Row, Session

PAGE_SIZE = 10


@dataclass(frozen=True, slots=True)
class Leaderboard:
    """`page` counts from 0. `own` is the asker's row, on whichever page it is."""

    period: Period
    today: Day | None = None
    rows: tuple[Standing, ...] = ()
    own: Standing | None = None
    page: int = 0
    players: int = 0

    @property
    def pages(self) -> int:
        return _last_page(self.players) + 1


class LeaderboardService:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def page(
        self, server_id: int, user_id: int, period: Period, page: int = 0
    ) -> Leaderboard:
        now = self._clock()
        today = await caught_up(self._database, server_id, now)
        if today is None:
            return Leaderboard(period)
        async with self._database.read() as db:
            if period is Period.STREAK:
                return await _by_streak(db, server_id, user_id, today, page, now)
            return await _by_points(db, server_id, user_id, period, today, page)


async def _by_points(
    db: Session, server_id: int, user_id: int, period: Period, today: Day, page: int
) -> Leaderboard:
    key = period_keys(today)[period]
    size = await results.table_size(db, server_id, key)
    page = min(page, _last_page(size))
    rows = await results.table_rows(db, server_id, key, page * PAGE_SIZE, PAGE_SIZE)
    ahead = await results.table_size(db, server_id, key, above=rows[0][2]) if rows else 0
    standings = tuple(ranked(rows, first_place=page * PAGE_SIZE + 1, first_rank=ahead + 1))
    own = await results.standing(db, server_id, key, user_id)
    return Leaderboard(period, today, standings, own, page, size)


async def _by_streak(
    db: Session, server_id: int, user_id: int, today: Day, page: int, now: int
) -> Leaderboard:
    attendance = await streaks.attendance(db, server_id, today, now)
    since = oldest_live_solve(attendance.last_closed, attendance.excused)
    candidates = await players.solvers_since(db, server_id, since)
    table = await to_thread(_live_streaks, candidates, attendance)
    page = min(page, _last_page(len(table)))
    own = next((row for row in table if row.user_id == user_id), None)
    rows = tuple(table[page * PAGE_SIZE : (page + 1) * PAGE_SIZE])
    return Leaderboard(Period.STREAK, today, rows, own, page, len(table))


def _live_streaks(candidates: list[Row], attendance: streaks.Attendance) -> list[Standing]:
    live = [
        (row["user_id"], row["name"], length)
        for row in candidates
        if (length := attendance.current(row["user_id"], players.streak_from(row)).length)
    ]
    return list(ranked(sorted(live, key=lambda row: (-row[2], row[0]))))


def _last_page(size: int) -> int:
    return max(0, size - 1) // PAGE_SIZE
