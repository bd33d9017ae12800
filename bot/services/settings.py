"""Reading and changing a server's settings."""

from asyncio import to_thread
from dataclasses import dataclass, replace
from typing import Any

from bot.core.calendar import Clock
from bot.core.settings import ServerSettings
from bot.services.series import catch_up, current_day, schedule_of
from bot.sources.timezones import timezone_names
from bot.storage import days, posts, servers
from bot.storage.database import Database
from bot.storage.session import Session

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
        self.timezones: tuple[str, ...] = ()

    async def warm_up(self) -> None:
        self.timezones = await to_thread(timezone_names)
        async with self._database.read() as db:
            self._prefixes = await servers.prefixes(db)

    def prefix(self, server_id: int | None) -> str:
        """From memory, since every message in every server asks."""
        return self._prefixes.get(server_id or 0, self._default_prefix)

    def forget(self, server_id: int) -> None:
        self._prefixes.pop(server_id, None)

    async def overview(self, server_id: int) -> Overview:
        now = self._clock()
        await current_day(self._database, server_id, now)
        async with self._database.read() as db:
            return await self._overview(db, await servers.settings(db, server_id), now)

    async def change(self, server_id: int, **changes: Any) -> Overview:
        """`changes` are fields of ServerSettings."""
        async with self._database.write() as db:
            now = self._clock()
            today = await catch_up(db, server_id, now)  # The past keeps the old schedule.
            old = await servers.settings(db, server_id)
            new = replace(old, **changes)
            await servers.save(db, new)
            if today and (new.timezone, new.hour) != (old.timezone, old.hour):
                moved = schedule_of(new).reschedule(today, now)
                await days.save(db, server_id, [moved])
                if moved.ends_at < today.ends_at:  # Players were promised a later deadline.
                    await days.excuse(db, server_id, today.number)
                await posts.refresh_by(db, server_id, today.number, now)
            if _POST_SETTINGS & changes.keys():
                await posts.plan_next(db, server_id, at=now)
            overview = await self._overview(db, new, now)
        if new.prefix:
            self._prefixes[server_id] = new.prefix
        return overview

    async def _overview(self, db: Session, settings: ServerSettings, now: int) -> Overview:
        today = await catch_up(db, settings.server_id, now) or schedule_of(settings).first_day(now)
        problem, _ = await posts.last_attempt(db, settings.server_id)
        return Overview(settings, settings.prefix or self._default_prefix, today.ends_at, problem)
