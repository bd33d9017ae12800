"""Voids, bans, excused days and exports. Each is logged with the admin who asked for it."""

import asyncio
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

from bot.db.session import Session
from bot.features.play.rules.game import Daily
from bot.features.play.store import dailies
from bot.features.scores.rules.moderation import (
    MOST_BANS,
    ModerationError,
    ModerationFault,
    check_excusing,
    checked_reason,
    numbers_to_correct,
    unbroken_runs,
)
from bot.features.scores.rules.streaks import Streak
from bot.features.scores.service.export import MOST_ROWS_IN_CHAT, csv_pieces
from bot.features.scores.service.results import current_streak, recount_streaks
from bot.features.scores.store import results, totals
from bot.features.servers.rules.calendar import Day
from bot.features.servers.rules.members import Action, Admin, LogEntry
from bot.features.servers.service.calendar import catch_up
from bot.features.servers.store import admin_log, bans, days, players, servers, uptime
from bot.runtime import jobs
from bot.runtime.batches import finish_in_batches
from bot.runtime.context import Runtime
from bot.runtime.events import Event
from bot.runtime.in_progress import InProgress
from bot.runtime.jobs import Job, JobKey, JobKind

T = TypeVar("T")

LOG_PAGE = 10
EXPORTS_AT_ONCE = 2
# Its subject is the excused day's number, and its progress the last user ID that it has seen.
RECOUNT_STREAKS = JobKind("streak recount", is_urgent=True, needs_discord=False)


@dataclass(frozen=True, slots=True)
class Correction:
    name: str
    numbers: list[int]
    is_voided: bool
    streak: Streak
    reason: str


@dataclass(frozen=True, slots=True)
class Export(Generic[T]):
    """The results of the days numbered `first` to `last`."""

    file: T
    first: int
    last: int
    is_whole: bool


class ModerationService:
    """hosting/hooks.py says what follows each kind of moderation."""

    after_correction: Callable[[Session, Daily, int], None]
    after_excuse: Callable[[Session, int, int], None]

    def __init__(self, runtime: Runtime) -> None:
        self.ban_changed: Event[[Session, int, int]] = Event()
        self.standings_changed: Event[[Session, int, int]] = Event()
        self._database = runtime.database
        self._clock = runtime.clock
        self._exporting = InProgress(EXPORTS_AT_ONCE)
        self._recounting: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        runtime.jobs.handle(RECOUNT_STREAKS, self._recount)

    async def set_voided(
        self,
        admin: Admin,
        user_id: int,
        number: int | None,
        is_voided: bool,
        last: int | None = None,
        reason: str = "",
    ) -> Correction:
        reason = checked_reason(reason)

        def correct(db: Session) -> Correction:
            now, server_id = self._clock(), admin.server_id
            today = _today(db, server_id, now)
            voided = results.voided_by_number(db, server_id, user_id)
            history = admin_log.corrections(db, server_id, user_id)
            meant = numbers_to_correct(voided, number, last, today.number, is_voided, history)
            played = [daily for each in meant if (daily := dailies.daily(db, server_id, each))]
            results.set_voided(db, played, user_id, is_voided)
            recount_streaks(db, server_id, [user_id], now)
            for daily in played:
                self.after_correction(db, daily, now)
            self.standings_changed.announce(db, server_id, now)
            # A void is logged as one entry, so that it can be undone as one. A restore is split,
            # so that no entry's range covers a result that stays voided.
            were_voided = [each for each in voided if voided[each]]
            for run in [meant] if is_voided else unbroken_runs({*meant}, were_voided):
                admin_log.record(
                    db,
                    admin,
                    now,
                    Action.VOID if is_voided else Action.RESTORE,
                    user_id=user_id,
                    number=run[0],
                    last_number=run[-1] if len(run) > 1 else None,
                    detail=reason,
                )
            streak = current_streak(db, server_id, user_id, today, now)
            name = players.name_of(db, server_id, user_id)
            return Correction(name, meant, is_voided, streak, reason)

        return await self._database.write(correct, admin.server_id)

    async def set_banned(self, admin: Admin, user_id: int, is_banned: bool, reason: str) -> None:
        reason = checked_reason(reason)

        def change(db: Session) -> None:
            now, server_id = self._clock(), admin.server_id
            if bans.is_banned(db, server_id, user_id) == is_banned:
                fault = ModerationFault.ALREADY_BANNED if is_banned else ModerationFault.NOT_BANNED
                raise ModerationError(fault)
            if is_banned and bans.count(db, server_id) >= MOST_BANS:
                raise ModerationError(ModerationFault.TOO_MANY_BANS)
            servers.ensure(db, server_id)
            bans.set_banned(db, server_id, user_id, is_banned)
            totals.recount(db, server_id, user_id)
            self.ban_changed.announce(db, server_id, now)
            self.standings_changed.announce(db, server_id, now)
            action = Action.BAN if is_banned else Action.UNBAN
            admin_log.record(db, admin, now, action, user_id=user_id, detail=reason)

        await self._database.write(change, user_id, admin.server_id)

    async def set_excused(self, admin: Admin, asked: int | None, is_excused: bool) -> int:
        """Changes that day, or with None today, and returns its number."""

        def change_day(db: Session) -> int:
            now, server_id = self._clock(), admin.server_id
            today = _today(db, server_id, now)
            number = today.number if asked is None else asked
            check_excusing(
                number, today.number, uptime.excused_numbers(db, server_id, now), is_excused
            )
            days.set_excused(db, server_id, number, is_excused)
            if not is_excused and number in uptime.excused_numbers(db, server_id, now):
                raise ModerationError(ModerationFault.LOST_TO_OUTAGE, number)
            jobs.schedule(db, RECOUNT_STREAKS, server_id, number, at=now)
            # A recount that is under way has already passed some players.
            jobs.set_progress(db, JobKey(server_id, RECOUNT_STREAKS.name, number), 0)
            self.after_excuse(db, server_id, now)
            action = Action.EXCUSE if is_excused else Action.UNEXCUSE
            admin_log.record(db, admin, now, action, number=number)
            return number

        return await self._database.write(change_day, admin.server_id)

    async def export(
        self, admin: Admin, number: int | None, pack: Callable[[Iterator[str]], T]
    ) -> Export[T]:
        """Streams the latest results that fit in a file, up to that day's, through `pack`."""
        server_id = admin.server_id

        def record(db: Session) -> int:
            today = _today(db, server_id, self._clock()).number
            if number is not None and not 1 <= number <= today:
                raise ModerationError(ModerationFault.NO_SUCH_DAY, number, today)
            admin_log.record(db, admin, self._clock(), Action.EXPORT)
            return today

        def write_file(db: Session) -> Export[T]:
            last = number or today
            first = results.first_day_within(db, server_id, last, MOST_ROWS_IN_CHAT)
            file = pack(csv_pieces(db, server_id, first, last, for_spreadsheet=True))
            return Export(file, first, last, is_whole=(first, last) == (1, today))

        with self._exporting.running_for(server_id):
            today = await self._database.write(record, server_id)
            return await self._database.long_read(write_file)

    async def log(self, server_id: int, page: int) -> tuple[list[LogEntry], bool]:
        """Returns a page of the admin log, counting from 1, and whether there is another."""
        entries = await self._database.read(
            lambda db: admin_log.newest_first(db, server_id, (page - 1) * LOG_PAGE, LOG_PAGE + 1)
        )
        return entries[:LOG_PAGE], len(entries) > LOG_PAGE

    async def banned(self, server_id: int) -> list[int]:
        return sorted(await self._database.read(lambda db: bans.banned(db, server_id)))

    async def _recount(self, job: Job) -> None:
        """Recounts the streaks of those who missed a day, once it is excused or no longer is."""
        server_id, _kind, number = job.key

        def steps(db: Session) -> Iterator[None]:
            while some := results.players_after(db, server_id, number, jobs.progress(db, job.key)):
                if missed := [user_id for user_id, has_missed in some if has_missed]:
                    recount_streaks(db, server_id, missed, self._clock())
                jobs.set_progress(db, job.key, some[-1]["user_id"])
                yield
            self.standings_changed.announce(db, server_id, self._clock())

        # Many at once would crowd out other servers' writes.
        async with self._recounting.setdefault(server_id, asyncio.Lock()):
            await finish_in_batches(self._database, steps, server_id)


def _today(db: Session, server_id: int, now: int) -> Day:
    if today := catch_up(db, server_id, now):
        return today
    raise ModerationError(ModerationFault.NO_DAILY_YET)
