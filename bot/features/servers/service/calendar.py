"""Which day it is in a server."""

from collections.abc import Callable
from typing import TypeVar

from bot.db.database import NOBODY, Database
from bot.db.session import Session
from bot.features.servers.rules.calendar import Day
from bot.features.servers.store import days, servers, uptime
from bot.runtime.context import Runtime
from bot.shards import Shards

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

    def if_up_to_date(db: Session) -> list[T]:
        latest = days.latest(db, server_id)
        return [work(db, latest)] if latest is None or now < latest.ends_at else []

    if outcome := await database.read(if_up_to_date):
        return outcome[0]
    return await database.write(lambda db: work(db, catch_up(db, server_id, now)), server_id)


class CalendarService:
    after_outage: Callable[[Session, Shards, int], None]  # Set in hosting/hooks.py.

    def __init__(self, runtime: Runtime) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._shards = runtime.shards

    async def write_heartbeat(self) -> None:
        """Records that this process's shards are up, which ends any outage of theirs."""
        now, shards = self._clock(), self._shards

        def beat(db: Session) -> None:
            if uptime.beat(db, shards, now):
                self.after_outage(db, shards, now)

        await self._database.write(beat, NOBODY)
