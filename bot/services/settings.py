"""Reading and changing a server's settings."""

from asyncio import to_thread
from dataclasses import dataclass
from typing import Any

from bot.core.calendar import Day
from bot.core.settings import ServerSettings
from bot.core.timezones import find_timezone
from bot.db.database import Database
from bot.db.session import Session
from bot.runtime.clock import Clock
from bot.services.days import catch_up, read_with_today, schedule_of
from bot.sources.timezones import timezone_names
from bot.storage import days, posts, servers

_POST_SETTINGS = {"channel_id", "posting", "timezone", "hour"}


@dataclass(frozen=True, slots=True)
class Overview:
    settings: ServerSettings
    prefix: str
    next_puzzle_at: int
    post_problem: str | None


class SettingsService:
    def __init__(self, database: Database, default_prefix: str, clock: Clock) -> None:
        self._database = database
        self._default_prefix = default_prefix
        self._clock = clock
        self._prefixes: dict[int, str] = {}

    async def warm_up(self) -> None:
        await to_thread(timezone_names)  # Read from disk once, and kept.
        self._prefixes = await self._database.read(servers.prefixes)

    def prefix(self, server_id: int | None) -> str:
        """From memory, since every message in every server asks."""
        return self._prefixes.get(server_id or 0, self._default_prefix)

    def forget(self, server_id: int) -> None:
        self._prefixes.pop(server_id, None)

    async def overview(self, server_id: int) -> Overview:
        now = self._clock()
        return await read_with_today(
            self._database, server_id, now, lambda db, day: self._overview(db, server_id, day, now)
        )

    async def change(self, server_id: int, **changes: Any) -> Overview:
        """`changes` are fields of ServerSettings, as an admin gave them."""
        if "timezone" in changes:
            changes["timezone"] = find_timezone(changes["timezone"], timezone_names())

        def save(db: Session) -> Overview:
            now = self._clock()
            today = catch_up(db, server_id, now)  # The past keeps the old schedule.
            old = servers.settings(db, server_id)
            servers.save(db, new := old.changed(**changes))
            if today and (new.timezone, new.hour) != (old.timezone, old.hour):
                today = _reschedule(db, new, today, now)
            if _POST_SETTINGS & changes.keys():
                posts.plan_next(db, server_id, at=now)
            return self._overview(db, server_id, today, now)

        overview = await self._database.write(save)
        if prefix := overview.settings.prefix:
            self._prefixes[server_id] = prefix
        return overview

    def _overview(self, db: Session, server_id: int, today: Day | None, now: int) -> Overview:
        settings = servers.settings(db, server_id)
        today = today or schedule_of(settings).first_day(now)
        problem, _ = posts.last_attempt(db, server_id)
        return Overview(settings, settings.prefix or self._default_prefix, today.ends_at, problem)


def _reschedule(db: Session, settings: ServerSettings, today: Day, now: int) -> Day:
    moved = schedule_of(settings).reschedule(today, now)
    days.save(db, settings.server_id, [moved])
    if moved.ends_at < today.ends_at:  # Players were promised a later deadline.
        days.excuse(db, settings.server_id, today.number)
    posts.refresh_by(db, settings.server_id, today.number, now)
    return moved
