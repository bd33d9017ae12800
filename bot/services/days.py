"""Which day it is in a server. Days are stored by whoever first notices that they have begun."""

from collections.abc import Callable
from typing import TypeVar
from zoneinfo import ZoneInfo

from bot.core.calendar import Day, Schedule
from bot.core.settings import ServerSettings
from bot.db.database import Database
from bot.db.session import Session
from bot.storage import days, servers

T = TypeVar("T")


def schedule_of(settings: ServerSettings) -> Schedule:
    return Schedule(ZoneInfo(settings.timezone), settings.hour)


def catch_up(db: Session, server_id: int, now: int) -> Day | None:
    """Stores the days that have passed, and returns today; None before the first puzzle."""
    latest = days.latest(db, server_id)
    if latest is None or now < latest.ends_at:
        return latest
    passed = list(schedule_of(servers.settings(db, server_id)).days_after(latest, now))
    days.save(db, server_id, passed)
    return passed[-1]


async def read_with_today(
    database: Database, server_id: int, now: int, work: Callable[[Session, Day | None], T]
) -> T:
    """`catch_up` for `work` that only reads. It takes the writer just when a day has passed."""

    def unless_behind(db: Session) -> T | None:
        latest = days.latest(db, server_id)
        return work(db, latest) if latest is None or now < latest.ends_at else None

    if (outcome := await database.read(unless_behind)) is not None:
        return outcome
    return await database.write(lambda db: work(db, catch_up(db, server_id, now)))
