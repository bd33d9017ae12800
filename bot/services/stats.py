"""A player's record in one server."""

from dataclasses import dataclass

from bot.core.calendar import Day
from bot.core.figures import Spread
from bot.core.streaks import Streak
from bot.db.database import Database
from bot.db.session import Session
from bot.runtime.clock import Clock
from bot.services import streaks
from bot.services.days import read_with_today
from bot.storage import duels, results


@dataclass(frozen=True, slots=True)
class PlayerStats:
    spread: Spread
    streak: Streak
    duels: duels.DuelRecord


class StatsService:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def of(self, server_id: int, user_id: int) -> PlayerStats:
        now = self._clock()

        def gather(db: Session, today: Day | None) -> PlayerStats:
            return PlayerStats(
                Spread(results.over_par_of_player(db, server_id, user_id)),
                streaks.current(db, server_id, user_id, today, now),
                duels.record(db, server_id, user_id),
            )

        return await read_with_today(self._database, server_id, now, gather)
