"""Voiding and restoring results, and excusing days. Each is recorded with who did it."""

from dataclasses import dataclass

from bot.core.calendar import Clock, Day
from bot.core.errors import InputError
from bot.core.moderation import Action, Admin, Entry, result_meant
from bot.core.scoring import Streak
from bot.services import streaks
from bot.services.export import as_csv
from bot.services.series import catch_up
from bot.storage import admin_actions, days, players, posts, results, uptime
from bot.storage.database import Database
from bot.storage.session import Session

LOG_PAGE = 10


@dataclass(frozen=True, slots=True)
class Correction:
    name: str
    number: int
    is_voided: bool
    streak: Streak


class ModerationService:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    async def set_voided(
        self, admin: Admin, user_id: int, number: int | None, is_voided: bool
    ) -> Correction:
        async with self._database.write() as db:
            now, server_id = self._clock(), admin.server_id
            today = await _today(db, server_id, now)
            voided = await results.voided_by_number(db, server_id, user_id)
            number = result_meant(voided, number, today.number, is_voided)
            await results.set_voided(db, server_id, user_id, number, is_voided)
            await streaks.recount(db, server_id, [user_id], now)
            daily = await days.daily(db, server_id, number)
            assert daily, "it has a result"
            await posts.refresh_showing(db, server_id, daily.day, now)
            action = Action.VOID if is_voided else Action.RESTORE
            await admin_actions.record(db, admin, now, action, user_id=user_id, number=number)
            name = await players.name(db, server_id, user_id)
            streak = await streaks.current(db, server_id, user_id, now)
        return Correction(name, number, is_voided, streak)

    async def excuse(self, admin: Admin, number: int) -> None:
        async with self._database.write() as db:
            now, server_id = self._clock(), admin.server_id
            today = await _today(db, server_id, now)
            if not 1 <= number <= today.number:
                raise InputError(f"There is no Daily #{number}. Today's is #{today.number}.")
            if number in await uptime.excused_numbers(db, server_id):
                raise InputError(f"Daily #{number} is excused already.")
            await days.excuse(db, server_id, number)
            missed = await results.players_who_missed(db, server_id, number)
            await streaks.recount(db, server_id, missed, now)
            await posts.refresh_by(db, server_id, today.number, now)  # For the server's streak.
            await admin_actions.record(db, admin, now, Action.EXCUSE, number=number)

    async def export(self, admin: Admin) -> str:
        async with self._database.write() as db:
            await _today(db, admin.server_id, self._clock())
            await admin_actions.record(db, admin, self._clock(), Action.EXPORT)
        async with self._database.long_read() as db:
            return await as_csv(db, admin.server_id)

    async def log(self, server_id: int, page: int) -> tuple[list[Entry], bool]:
        """A page of it, counting from 1, and whether there is another."""
        async with self._database.read() as db:
            offset = (page - 1) * LOG_PAGE
            entries = await admin_actions.newest_first(db, server_id, offset, LOG_PAGE + 1)
        return entries[:LOG_PAGE], len(entries) > LOG_PAGE


async def _today(db: Session, server_id: int, now: int) -> Day:
    if today := await catch_up(db, server_id, now):
        return today
    raise InputError("This server has had no daily puzzle yet.")
