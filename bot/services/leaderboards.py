"""One page of a leaderboard."""

from dataclasses import dataclass

from bot.core.calendar import Day
from bot.core.leaderboards import Period, Standing, period_keys, ranked
from bot.db.database import Database
from bot.db.session import Session
from bot.runtime.clock import Clock
from bot.services import streaks
from bot.services.days import read_with_today
from bot.storage import players, totals

PAGE_SIZE = 10

Table = totals.PointsTable | players.LiveStreaks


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

        def read_page(db: Session, today: Day | None) -> Leaderboard:
            if today is None:
                return Leaderboard(period)
            table = _table(db, server_id, period, today, now)
            size = table.size(db)
            shown = min(page, _last_page(size))
            rows, own = _standings(db, table, shown), _own_standing(db, table, user_id)
            return Leaderboard(period, today, rows, own, shown, size)

        return await read_with_today(self._database, server_id, now, read_page)


def _standings(db: Session, table: Table, page: int) -> tuple[Standing, ...]:
    rows = table.rows(db, page * PAGE_SIZE, PAGE_SIZE)
    ahead = table.size(db, above=rows[0][2]) if page else 0
    return tuple(ranked(rows, first_place=page * PAGE_SIZE + 1, first_rank=ahead + 1))


def _own_standing(db: Session, table: Table, user_id: int) -> Standing | None:
    if row := table.row_of(db, user_id):
        return Standing(1 + table.size(db, above=row["score"]), user_id, row["name"], row["score"])
    return None


def _table(db: Session, server_id: int, period: Period, today: Day, now: int) -> Table:
    if period is Period.STREAK:
        return streaks.live(db, server_id, today, now)
    return totals.PointsTable(server_id, period_keys(today)[period])


def _last_page(size: int) -> int:
    return max(0, size - 1) // PAGE_SIZE
