"""One page of a leaderboard."""

from dataclasses import dataclass

from bot.core.calendar import Clock, Day
from bot.core.scoring import Period, Standing, period_keys, ranked
from bot.services import streaks
from bot.services.series import current_day
from bot.storage import players, totals
from bot.storage.database import Database
from bot.storage.session import Session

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
        today = await current_day(self._database, server_id, now)
        if today is None:
            return Leaderboard(period)
        async with self._database.read() as db:
            table = await _table(db, server_id, period, today, now)
            size = await table.size(db)
            page = min(page, _last_page(size))
            rows = await table.rows(db, page * PAGE_SIZE, PAGE_SIZE)
            ahead = await table.size(db, above=rows[0][2]) if page else 0
            standings = tuple(ranked(rows, first_place=page * PAGE_SIZE + 1, first_rank=ahead + 1))
            own = None
            if row := await table.row_of(db, user_id):
                rank = 1 + await table.size(db, above=row["score"])
                own = Standing(rank, user_id, row["name"], row["score"])
        return Leaderboard(period, today, standings, own, page, size)


async def _table(
    db: Session, server_id: int, period: Period, today: Day, now: int
) -> totals.PointsTable | players.LiveStreaks:
    if period is Period.STREAK:
        return await streaks.live(db, server_id, today, now)
    return totals.PointsTable(server_id, period_keys(today)[period])


def _last_page(size: int) -> int:
    return max(0, size - 1) // PAGE_SIZE
