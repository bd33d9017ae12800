"""A player's record in one server."""

from dataclasses import dataclass

from bot.core.calendar import Clock
from bot.core.figures import Spread
from bot.core.scoring import Streak
from bot.services import streaks
from bot.services.series import current_day
from bot.storage import duels, results
from bot.storage.database import Database


@dataclass(frozen=True, slots=True)
class Stats:
    spread: Spread
    streak: Streak
    duels: duels.DuelRecord


class StatsService:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def of(self, server_id: int, user_id: int) -> Stats:
        now = self._clock()
        await current_day(self._database, server_id, now)
        async with self._database.read() as db:
            return Stats(
                Spread(await results.over_par_of_player(db, server_id, user_id)),
                await streaks.current(db, server_id, user_id, now),
                await duels.record(db, server_id, user_id),
            )
