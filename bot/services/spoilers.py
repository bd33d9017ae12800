"""Keeping the solver from giving an open puzzle away."""

from dataclasses import dataclass

from bot.core.calendar import HOUR, Clock
from bot.core.game import Daily
from bot.core.query import Query
from bot.core.spoilers import touches
from bot.storage import days
from bot.storage.database import Database

# Someone plays in a server for this long after their last visit to its daily.
PLAYS_THERE_FOR = 30 * 24 * HOUR


@dataclass(frozen=True, slots=True)
class Spoiler:
    daily: Daily
    is_finished: bool


class SpoilerService:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def check(
        self, question: Query | str, server_id: int | None, user_id: int
    ) -> Spoiler | None:
        """The open puzzle that `question` touches. One that the asker has not finished wins."""
        now = self._clock()
        async with self._database.read() as db:
            guarded = await days.open_dailies(db, server_id, user_id, now - PLAYS_THERE_FOR, now)
        touched = [
            Spoiler(daily, is_finished)
            for daily, is_finished in guarded
            if touches(question, daily.puzzle.start, daily.puzzle.end)
        ]
        return min(touched, key=lambda spoiler: spoiler.is_finished, default=None)
