"""Which day it is in a server."""

import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from bot.db.database import NOBODY, Database
from bot.db.session import Session
from bot.features.servers.rules.calendar import Day
from bot.features.servers.store import days, servers, uptime
from bot.runtime import jobs
from bot.runtime.clock import DAY
from bot.runtime.context import Runtime
from bot.runtime.events import Event
from bot.shards import Shards

log = logging.getLogger(__name__)
T = TypeVar("T")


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
    return await database.write(lambda db: work(db, catch_up(db, server_id, now)), server_id)


class CalendarService:
    """`days_withdrawn` is announced with a server's ID, the first day's number and the time.

    `clock_corrected` follows with the time, so that features can bring other stored times back.
    `outage_ended` is announced with this process's shards and the time.
    """

    def __init__(self, runtime: Runtime) -> None:
        self.days_withdrawn: Event[[Session, int, int, int]] = Event()
        self.clock_corrected: Event[[Session, int]] = Event()
        self.outage_ended: Event[[Session, Shards, int]] = Event()
        self._database = runtime.database
        self._clock = runtime.clock
        self._shards = runtime.shards

    async def note_alive(self, is_true_time: Callable[[int], bool]) -> None:
        """Writes the heartbeat, and withdraws any days that a clock running ahead has stored.

        A clock that is behind makes true days look the same, so another must vouch for it.
        """
        now, shards = self._clock(), self._shards

        def beat(db: Session) -> bool:
            if uptime.beat(db, shards, now):
                self.outage_ended.announce(db, shards, now)
            return uptime.has_future(db, shards, now)

        if await self._database.write(beat, NOBODY) and is_true_time(now):
            log.warning("The clock was ahead and has come back. Withdrawing the days that it added")
            unbegun = await self._database.long_read(lambda db: days.first_unbegun(db, shards, now))
            for server_id, number in unbegun.items():
                await self._database.write(
                    partial(self._withdraw, server_id, number, now), server_id
                )
            await self._database.write(partial(self._bring_times_back, now), NOBODY)

    def _bring_times_back(self, now: int, db: Session) -> None:
        uptime.forget_the_future(db, now)
        jobs.bring_forward(db, due_after=now + 3 * DAY, to=now)
        self.clock_corrected.announce(db, now)

    def _withdraw(self, server_id: int, number: int, now: int, db: Session) -> None:
        self.days_withdrawn.announce(db, server_id, number, now)
        days.delete_from(db, server_id, number)
