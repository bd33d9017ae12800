"""Adding, listing and removing plans, and logging what became of each."""

from collections.abc import Collection
from datetime import date, datetime, timedelta

from bot.db.session import Session
from bot.engine.puzzles.pool import Puzzle
from bot.features.play.rules.drawing import Plan, PlanFault
from bot.features.play.rules.game import Daily
from bot.features.play.service.puzzles import PuzzleService
from bot.features.play.store import dailies
from bot.features.schedule import store
from bot.features.schedule.rules import (
    Reading,
    ScheduleError,
    ScheduleFault,
    check_date,
    checked_title,
    date_meant,
)
from bot.features.servers.rules.calendar import Day
from bot.features.servers.rules.members import Action, Admin
from bot.features.servers.service.calendar import catch_up, read_with_today
from bot.features.servers.store import admin_log, servers
from bot.runtime.context import Runtime
from bot.runtime.workers import BusyError, TooMuchWorkError

_FAULTS = {
    PlanFault.LOST_WORD: Action.PLAN_LOST_WORD,
    PlanFault.LOST_LADDER: Action.PLAN_LOST_LADDER,
}


class ScheduleService:
    def __init__(self, runtime: Runtime, puzzles: PuzzleService) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._puzzles = puzzles

    async def add(
        self, admin: Admin, readings: Collection[Reading], typed: Plan
    ) -> tuple[date, Puzzle]:
        server_id, title = admin.server_id, checked_title(typed.title)
        now = self._clock()

        def date_asked(db: Session, today: Day | None) -> date:
            return _date_meant(db, server_id, readings, today, now)

        # The date comes first. If it is unreadable, part of it may have been taken for a word.
        day = await read_with_today(self._database, server_id, now, date_asked)
        puzzle = await self._puzzles.try_pair(server_id, typed.start, typed.end)

        def save(db: Session) -> None:
            now = self._clock()
            in_play = _date_of(db, server_id, catch_up(db, server_id, now), now)
            is_drawn = dailies.current_daily(db, server_id, now) is not None
            check_date(day, first_free=in_play + timedelta(days=1) if is_drawn else in_play)
            if store.plan_for(db, server_id, day):
                raise ScheduleError(ScheduleFault.TAKEN)
            servers.ensure(db, server_id)
            store.add(db, server_id, day, Plan(puzzle.start, puzzle.end, title))
            admin_log.record(db, admin, now, Action.SCHEDULE, detail=day.isoformat())

        await self._database.write(save, server_id)
        return day, puzzle

    async def remove(self, admin: Admin, readings: Collection[Reading]) -> date:
        def delete(db: Session) -> date:
            now, server_id = self._clock(), admin.server_id
            day = _date_meant(db, server_id, readings, catch_up(db, server_id, now), now)
            if not store.remove(db, server_id, day):
                raise ScheduleError(ScheduleFault.NOTHING_THERE)
            admin_log.record(db, admin, now, Action.UNSCHEDULE, detail=day.isoformat())
            return day

        return await self._database.write(delete, admin.server_id)

    async def plans(self, server_id: int) -> list[tuple[date, Plan]]:
        now = self._clock()

        def read(db: Session, today: Day | None) -> list[tuple[date, Plan]]:
            return store.plans_from(db, server_id, _date_of(db, server_id, today, now))

        return await read_with_today(self._database, server_id, now, read)

    async def count_unplayable(self, server_id: int) -> int:
        """Counts the plans that use a word which is no longer in the server's list."""
        pairs = [{plan.start, plan.end} for _day, plan in await self.plans(server_id)]
        if not pairs:
            return 0
        try:
            unlisted = await self._puzzles.unlisted(server_id, frozenset().union(*pairs))
        except (BusyError, TooMuchWorkError):  # The rest of the page is still worth showing.
            return 0
        return sum(bool(pair & unlisted) for pair in pairs)

    async def skipped(self, server_id: int) -> list[date]:
        """Returns the planned dates that a change of zone or hour will skip."""

        def read(db: Session, today: Day | None) -> list[date]:
            if today is None:
                return []
            coming = next(servers.settings(db, server_id).schedule.days_after(today, today.ends_at))
            plans = store.plans_from(db, server_id, today.date + timedelta(days=1))
            return [day for day, _plan in plans if day < coming.date]

        return await read_with_today(self._database, server_id, self._clock(), read)


def remove_past_plans(db: Session, daily: Daily, fault: PlanFault | None, now: int) -> None:
    """Removes the plans whose dates have come, and logs those that were not followed."""
    server_id, day = daily.server_id, daily.day.date
    nobody = Admin(server_id, None)
    for missed in store.remove_before(db, server_id, day):
        admin_log.record(db, nobody, now, Action.PLAN_MISSED, detail=missed)
    store.remove(db, server_id, day)
    if fault:
        admin_log.record(db, nobody, now, _FAULTS[fault], detail=day.isoformat())


def _date_meant(
    db: Session, server_id: int, readings: Collection[Reading], today: Day | None, now: int
) -> date:
    """The local date is ahead of the puzzle's until the server's hour."""
    local = datetime.fromtimestamp(now, servers.settings(db, server_id).schedule.zone).date()
    return date_meant(readings, local, _date_of(db, server_id, today, now))


def _date_of(db: Session, server_id: int, today: Day | None, now: int) -> date:
    """Returns the date of today's puzzle, or of the first one if the server has had none."""
    return (today or servers.settings(db, server_id).schedule.first_day(now)).date
