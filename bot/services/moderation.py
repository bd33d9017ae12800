"""Voiding and restoring results, and excusing days. Each is recorded with who did it."""

from dataclasses import dataclass

from bot.core.calendar import Day
from bot.core.moderation import Action, Admin, Entry, check_excusable, result_meant
from bot.core.streaks import Streak
from bot.db.database import Database
from bot.db.session import Session
from bot.errors import InputError
from bot.runtime.clock import Clock
from bot.services import streaks
from bot.services.days import catch_up
from bot.services.export import as_csv
from bot.storage import admin_actions, days, players, posts, results, uptime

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
        def correct(db: Session) -> Correction:
            now, server_id = self._clock(), admin.server_id
            today = _today(db, server_id, now)
            voided = results.voided_by_number(db, server_id, user_id)
            meant = result_meant(voided, number, today.number, is_voided)
            results.set_voided(db, server_id, user_id, meant, is_voided)
            streaks.recount(db, server_id, [user_id], now)
            daily = days.daily(db, server_id, meant)
            assert daily, "it has a result"
            posts.refresh_showing(db, server_id, daily.day, now)
            action = Action.VOID if is_voided else Action.RESTORE
            admin_actions.record(db, admin, now, action, user_id=user_id, number=meant)
            streak = streaks.current(db, server_id, user_id, today, now)
            return Correction(players.name(db, server_id, user_id), meant, is_voided, streak)

        return await self._database.write(correct)

    async def excuse(self, admin: Admin, number: int) -> None:
        def excuse_day(db: Session) -> None:
            now, server_id = self._clock(), admin.server_id
            today = _today(db, server_id, now)
            check_excusable(number, today.number, uptime.excused_numbers(db, server_id))
            days.excuse(db, server_id, number)
            streaks.recount(db, server_id, results.players_who_missed(db, server_id, number), now)
            posts.refresh_by(db, server_id, today.number, now)  # For the server's streak.
            admin_actions.record(db, admin, now, Action.EXCUSE, number=number)

        await self._database.write(excuse_day)

    async def export(self, admin: Admin) -> str:
        def record(db: Session) -> None:
            _today(db, admin.server_id, self._clock())
            admin_actions.record(db, admin, self._clock(), Action.EXPORT)

        await self._database.write(record)
        return await self._database.long_read(lambda db: as_csv(db, admin.server_id))

    async def log(self, server_id: int, page: int) -> tuple[list[Entry], bool]:
        """A page of it, counting from 1, and whether there is another."""
        entries = await self._database.read(
            lambda db: admin_actions.newest_first(
                db, server_id, (page - 1) * LOG_PAGE, LOG_PAGE + 1
            )
        )
        return entries[:LOG_PAGE], len(entries) > LOG_PAGE


def _today(db: Session, server_id: int, now: int) -> Day:
    if today := catch_up(db, server_id, now):
        return today
    raise InputError("This server has had no daily puzzle yet.")
