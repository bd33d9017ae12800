"""Reading and changing a server's settings."""

from asyncio import to_thread
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.db.session import Session
from bot.features.servers.rules.calendar import Day
from bot.features.servers.rules.members import Action, Admin
from bot.features.servers.rules.settings import (
    LANGUAGE,
    LONGEST_UNANNOUNCED_WAIT,
    PREFIX,
    PUZZLE_HOUR,
    TIMEZONE,
    Changes,
    LongWait,
    ServerSettings,
    Setting,
    SettingsChange,
)
from bot.features.servers.service.calendar import catch_up, read_with_today
from bot.features.servers.service.zone_names import timezone_names
from bot.features.servers.store import admin_log, days, servers
from bot.runtime.clock import DAY, MINUTE
from bot.runtime.context import Runtime
from bot.runtime.events import Event
from bot.runtime.refresher import Refresher
from bot.runtime.stored_data import SERVER_DELETED

SETTINGS_CHANGED = "settings changed"
TIME_TO_UNDO = 10 * MINUTE


@dataclass(frozen=True, slots=True)
class Overview:
    """`cut_short` is the number of today's puzzle, if a change has just shortened it."""

    settings: ServerSettings
    next_puzzle_at: int
    cut_short: int | None = None


class SettingsService:
    def __init__(self, runtime: Runtime) -> None:
        self.settings_changed: Event[[Session, SettingsChange, int]] = Event()
        self._caches: list[tuple[Setting[Any], dict[int, str]]] = []
        self.prefixes, self.languages = self.cached(PREFIX), self.cached(LANGUAGE)
        self._database = runtime.database
        self._clock = runtime.clock
        Refresher(runtime.database, self._refresh, SETTINGS_CHANGED)
        runtime.database.listen(
            SERVER_DELETED, lambda server_id: self._cache(ServerSettings(server_id, {}))
        )

    def cached(self, setting: Setting[Any]) -> Mapping[int, str]:
        """Keeps each server's stored value in memory, for a setting that every message needs."""
        values: dict[int, str] = {}
        self._caches.append((setting, values))
        return values

    async def warm_up(self) -> None:
        await to_thread(timezone_names)  # Read from disk once, and kept.
        await self._refresh(None)

    async def of(self, server_id: int) -> ServerSettings:
        return await self._database.read(lambda db: servers.settings(db, server_id))

    async def overview(self, server_id: int) -> Overview:
        now = self._clock()

        def read(db: Session, today: Day | None) -> Overview:
            settings = servers.settings(db, server_id)
            return Overview(settings, _next_puzzle_at(settings, today, now))

        return await read_with_today(self._database, server_id, now, read)

    def add_server(self, db: Session, server_id: int, language: str) -> None:
        """Stores a server that has stored nothing yet."""
        servers.ensure(db, server_id)
        servers.save(db, server_id, LANGUAGE, language)
        db.notify(SETTINGS_CHANGED, server_id)

    async def change(self, admin: Admin, changes: Changes, may_wait: bool = True) -> Overview:
        """Saves and logs the changes, and leaves every other setting alone.

        Unless `may_wait`, it raises LongWait if they would put the next puzzle far off.
        """
        server_id = admin.server_id

        def save(db: Session) -> Overview:
            now, moved, cut_short = self._clock(), None, None
            today = catch_up(db, server_id, now)  # Past days keep the old schedule.
            old = servers.settings(db, server_id)
            was_just_moved = admin_log.has_change_of(
                db, server_id, [TIMEZONE.name, PUZZLE_HOUR.name], since=now - TIME_TO_UNDO
            )
            _save_and_log(db, admin, old, changes, now)
            new = servers.settings(db, server_id)
            if today and (new[TIMEZONE], new[PUZZLE_HOUR]) != (old[TIMEZONE], old[PUZZLE_HOUR]):
                moved = new.schedule.reschedule(today, now)
                latest = max(today.ends_at, now + LONGEST_UNANNOUNCED_WAIT)
                if moved.ends_at > latest and not may_wait:
                    raise LongWait(new, changes, today.ends_at, moved.ends_at)
                days.save(db, server_id, [moved])
                # If an admin lengthens a day and soon undoes that, players have lost no time.
                is_taken_back = was_just_moved and moved.ends_at - moved.starts_at >= DAY
                if not (is_taken_back and moved.ends_at < today.ends_at):
                    cut_short = _excuse_while_short(db, admin, today, moved, now)
            db.notify(SETTINGS_CHANGED, server_id)
            self.settings_changed.announce(db, SettingsChange(new, changes, moved), now)
            return Overview(new, _next_puzzle_at(new, moved or today, now), cut_short)

        overview = await self._database.write(save, server_id)
        self._cache(overview.settings)
        return overview

    async def _refresh(self, server_id: int | None) -> None:
        if server_id is not None:
            self._cache(await self.of(server_id))
            return
        for setting, cache in self._caches:
            stored = await self._database.read(partial(servers.values_of, setting=setting))
            cache.clear()
            cache.update(stored)

    def _cache(self, settings: ServerSettings) -> None:
        for setting, cache in self._caches:
            if value := settings.stored.get(setting.name):
                cache[settings.server_id] = value
            else:
                cache.pop(settings.server_id, None)


def _next_puzzle_at(settings: ServerSettings, today: Day | None, now: int) -> int:
    return (today or settings.schedule.first_day(now)).ends_at


def _excuse_while_short(db: Session, admin: Admin, today: Day, moved: Day, now: int) -> int | None:
    """Excuses a day that ends sooner than players were told, until it gets its time back.

    Returns the day's number if this move cuts it short.
    """
    server_id, number = admin.server_id, today.number
    if moved.ends_at < today.ends_at:
        promised = "" if days.is_excused(db, server_id, number) else str(today.ends_at)
        days.set_excused(db, server_id, number, True)
        admin_log.record(db, admin, now, Action.CUT_SHORT, number=number, detail=promised)
        return number
    if (end := admin_log.end_before_cut(db, server_id, number)) and moved.ends_at >= end:
        days.set_excused(db, server_id, number, False)
        admin_log.record(db, admin, now, Action.UNEXCUSE, number=number)
    return None


def _save_and_log(
    db: Session, admin: Admin, old: ServerSettings, changes: Changes, now: int
) -> None:
    servers.ensure(db, admin.server_id)
    for setting, value in changes.items():
        if value != old[setting]:
            servers.save(db, admin.server_id, setting, value)
            detail = f"{setting.name}={'' if value is None else value}"
            admin_log.record(db, admin, now, Action.SETTING, detail=detail)
