"""Keeping the solver, and casual games, from giving an open puzzle away."""

import logging

from bot.core.duel import DuelStatus
from bot.core.game import Mode
from bot.core.guard import PLAYS_THERE_FOR, Spoiler, strictest
from bot.db.database import Database
from bot.db.errors import StorageError
from bot.db.session import Session
from bot.engine.query import Query
from bot.engine.spoilers import touches
from bot.runtime.clock import Clock
from bot.storage import days, duels, games, puzzles

log = logging.getLogger(__name__)


def guarded(db: Session, server_id: int | None, user_id: int, now: int) -> list[Spoiler]:
    dailies = days.open_dailies(db, server_id, user_id, now - PLAYS_THERE_FOR, now)
    found = [Spoiler.of_daily(daily, is_finished, now) for daily, is_finished in dailies]
    for duel in {*duels.recent(db, user_id, now), *duels.active_in(db, server_id, now)}:
        if duel.puzzle_id and duel.status is DuelStatus.ACTIVE:
            player_id = user_id if user_id in duel.user_ids else duel.challenger_id
            game = games.latest(db, duel.puzzle_id, player_id, Mode.DUEL)
            assert game, "both games are made when a duel is accepted"
            found.append(Spoiler.of_duel(game, duel.lapses_at, user_id))
    return found


class SpoilerService:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def check(
        self, question: Query | str, server_id: int | None, user_id: int
    ) -> Spoiler | None:
        """The open puzzle that `question` touches. One that the asker has not finished wins."""
        now = self._clock()

        def guarded_if_touched(db: Session) -> list[Spoiler]:
            """The ends alone clear nearly every question, and take one query."""
            ends = puzzles.guarded_ends(db, server_id, user_id, now - PLAYS_THERE_FOR, now)
            is_touched = any(touches(question, *pair) for pair in ends)
            return guarded(db, server_id, user_id, now) if is_touched else []

        try:
            spoilers = await self._database.read(guarded_if_touched)
        except StorageError as error:  # The guard is only a deterrent, so the solver goes on.
            log.warning("Cannot check for spoilers: %s", error)
            return None
        return strictest(spoilers, question)
