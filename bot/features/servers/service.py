"""Which day it is in a server, and reading and changing its settings."""

import logging
from asyncio import to_thread
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, TypeVar
from zoneinfo import available_timezones

from bot.config import clean_prefix
from bot.db.database import Database
from bot.db.session import Session
from bot.features.servers.rules.calendar import Day
from bot.features.servers.rules.settings import (
    ServerSettings,
    SettingsChange,
    SettingsError,
    SettingsFault,
)
from bot.features.servers.rules.timezones import find_timezone
from bot.features.servers.store import days, servers, uptime
from bot.runtime import jobs
from bot.runtime.clock import DAY
from bot.runtime.context import Runtime
from bot.runtime.events import Event
from bot.runtime.stored_data import SERVER_DELETED

log = logging.getLogger(__name__)
T = TypeVar("T")


@cache
def timezone_names() -> tuple[str, ...]:
    # The two that are left out mean something different on every machine.
    return tuple(sorted(available_timezones() - {"localtime", "Factory"}))


def catch_up(db: Session, server_id: int, now: int) -> Day | None:
    """Stores the days that have begun, and returns today; None before the first puzzle."""
    latest = days.latest(db, server_id)
    if latest is None or now < latest.ends_at:
        return latest
    passed = list(servers.settings(db, server_id).schedule.days_after(latest, now))
    days.save(db, server_id, passed)
    return passed[-1]


async def read_with_today(
    database: Database, server_id: int, now: int, work: Callable[[Session, Day | None], T]
) -> T:
    """Runs read-only `work` with today's Day. It writes only if a new day must be stored first."""

    def if_up_to_date(db: Session) -> T | None:
        latest = days.latest(db, server_id)
        return work(db, latest) if latest is None or now < latest.ends_at else None

    if (outcome := await database.read(if_up_to_date)) is not None:
        return outcome
    return await database.write(lambda db: work(db, catch_up(db, server_id, now)))


@dataclass(frozen=True, slots=True)
class Overview:
    settings: ServerSettings
    next_puzzle_at: int


class SettingsService:
    """Reads and changes settings. `prefixes` is kept in memory, since every message needs it."""

    def __init__(self, runtime: Runtime) -> None:
        self.settings_changed: Event[[Session, SettingsChange, int]] = Event()
        self.prefixes: dict[int, str] = {}
        self._database = runtime.database
        self._clock = runtime.clock
        runtime.database.listen(SERVER_DELETED, self._forget)

    async def warm_up(self) -> None:
        await to_thread(timezone_names)  # Read from disk once, and kept.
        self.prefixes |= await self._database.read(servers.prefixes)

    async def overview(self, server_id: int) -> Overview:
        now = self._clock()
        return await read_with_today(
            self._database,
            server_id,
            now,
            lambda db, today: _overview(servers.settings(db, server_id), today, now),
        )

    async def change(self, server_id: int, **changes: Any) -> Overview:
        """Saves `changes`, which are fields of ServerSettings as an admin gave them."""
        if "timezone" in changes:
            changes["timezone"] = find_timezone(changes["timezone"], timezone_names())
        if "prefix" in changes:
            changes["prefix"] = clean_prefix(changes["prefix"])
            if changes["prefix"] is None:
                raise SettingsError(SettingsFault.BAD_PREFIX)

        def save(db: Session) -> Overview:
            now, moved = self._clock(), None
            today = catch_up(db, server_id, now)  # Past days keep the old schedule.
            old = servers.settings(db, server_id)
            servers.save(db, new := old.changed(**changes))
            if today and (new.timezone, new.hour) != (old.timezone, old.hour):
                moved = _move_end_of_day(db, new, today, now)
            self.settings_changed.announce(db, SettingsChange(new, changes.keys(), moved), now)
            return _overview(new, moved or today, now)

        overview = await self._database.write(save)
        if prefix := overview.settings.prefix:
            self.prefixes[server_id] = prefix
        return overview

    def _forget(self, server_id: int) -> None:
        self.prefixes.pop(server_id, None)


class CalendarService:
    """`days_withdrawn` is announced with a server's ID, the first day's number and the time.

    `clock_corrected` follows with the time, so that features can bring other stored times back.
    """

    def __init__(self, runtime: Runtime) -> None:
        self.days_withdrawn: Event[[Session, int, int, int]] = Event()
        self.clock_corrected: Event[[Session, int]] = Event()
        self._database = runtime.database
        self._clock = runtime.clock

    async def note_alive(self, is_true_time: Callable[[int], bool]) -> None:
        """Writes the heartbeat, and withdraws any days that a clock running ahead has stored.

        A clock that is behind makes true days look the same, so another must vouch for it.
        """
        now = self._clock()

        def beat(db: Session) -> bool:
            uptime.beat(db, now)
            return uptime.has_future(db, now)

        if await self._database.write(beat) and is_true_time(now):
            log.warning("The clock was ahead and has come back. Withdrawing the days that it added")
            unbegun = await self._database.long_read(lambda db: days.first_unbegun(db, now))
            for server_id, number in unbegun.items():
                await self._database.write(partial(self._withdraw, server_id, number, now))
            await self._database.write(partial(self._bring_times_back, now))

    def _bring_times_back(self, now: int, db: Session) -> None:
        uptime.forget_the_future(db, now)
        jobs.bring_forward(db, due_after=now + 3 * DAY, to=now)
        self.clock_corrected.announce(db, now)

    def _withdraw(self, server_id: int, number: int, now: int, db: Session) -> None:
        self.days_withdrawn.announce(db, server_id, number, now)
        days.delete_from(db, server_id, number)


def _overview(settings: ServerSettings, today: Day | None, now: int) -> Overview:
    return Overview(settings, (today or settings.schedule.first_day(now)).ends_at)


def _move_end_of_day(db: Session, settings: ServerSettings, today: Day, now: int) -> Day:
    moved = settings.schedule.reschedule(today, now)
    days.save(db, settings.server_id, [moved])
    if moved.ends_at < today.ends_at:  # Players were promised a later deadline.
        days.excuse(db, settings.server_id, today.number)
    return moved
