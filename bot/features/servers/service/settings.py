"""Reading and changing a server's settings."""

from asyncio import to_thread
from dataclasses import dataclass
from typing import Any

from bot.db.session import Session
from bot.engine.words import ENGLISH
from bot.features.servers.rules.calendar import Day
from bot.features.servers.rules.members import Action, Admin
from bot.features.servers.rules.settings import (
    ServerSettings,
    SettingsChange,
    SettingsError,
    SettingsFault,
    check_wait,
)
from bot.features.servers.rules.timezones import find_timezone
from bot.features.servers.service.calendar import catch_up, read_with_today
from bot.features.servers.service.zone_names import timezone_names, usual_names
from bot.features.servers.store import admin_log, days, servers
from bot.prefixes import clean_prefix
from bot.runtime.context import Runtime
from bot.runtime.events import Event
from bot.runtime.refresher import Refresher
from bot.runtime.stored_data import SERVER_DELETED

PREFIX_CHANGED, LANGUAGE_CHANGED = "prefix changed", "language changed"


@dataclass(frozen=True, slots=True)
class Overview:
    """`cut_short` is the number of today's puzzle, if a change has just shortened it."""

    settings: ServerSettings
    next_puzzle_at: int
    cut_short: int | None = None


class SettingsService:
    """Reads and changes settings. `prefixes` and `languages` are kept in memory, since every
    message needs them.
    """

    def __init__(self, runtime: Runtime) -> None:
        self.settings_changed: Event[[Session, SettingsChange, int]] = Event()
        self.prefixes: dict[int, str] = {}
        self.languages: dict[int, str] = {}
        self._database = runtime.database
        self._clock = runtime.clock
        self._shards = runtime.shards
        Refresher(runtime.database, self._read_prefix, PREFIX_CHANGED)
        Refresher(runtime.database, self._read_language, LANGUAGE_CHANGED)
        runtime.database.listen(SERVER_DELETED, self._forget)

    async def warm_up(self) -> None:
        await to_thread(timezone_names)  # Read from disk once, and kept.
        await self._read_prefix(None)
        await self._read_language(None)

    async def overview(self, server_id: int) -> Overview:
        now = self._clock()

        def read(db: Session, today: Day | None) -> Overview:
            settings = servers.settings(db, server_id)
            return Overview(settings, _next_puzzle_at(settings, today, now))

        return await read_with_today(self._database, server_id, now, read)

    async def change(
        self, server_id: int, admin_id: int | None = None, may_wait: bool = True, **changes: Any
    ) -> Overview:
        """Saves `changes`, which are fields of ServerSettings as an admin gave them, and logs them.

        Unless `may_wait`, it raises LongWait in place of putting the next puzzle far off.
        """
        if "timezone" in changes:
            typed = changes["timezone"]
            changes["timezone"] = await to_thread(
                find_timezone, typed, timezone_names(), usual_names
            )
        if "prefix" in changes:
            changes["prefix"] = clean_prefix(changes["prefix"])
            if changes["prefix"] is None:
                raise SettingsError(SettingsFault.BAD_PREFIX)

        def save(db: Session) -> Overview:
            now, moved, cut_short = self._clock(), None, None
            today = catch_up(db, server_id, now)  # Past days keep the old schedule.
            old = servers.settings(db, server_id)
            servers.save(db, new := old.changed(**changes))
            admin = Admin(server_id, admin_id)
            if admin_id:
                _log(db, admin, new.differences_from(old), now)
            if today and (new.timezone, new.hour) != (old.timezone, old.hour):
                days.save(db, server_id, [moved := new.schedule.reschedule(today, now)])
                if not may_wait:
                    check_wait(new, changes.keys(), today, moved, now)
                cut_short = _excuse_while_short(db, admin, today, moved, now)
            if new.prefix != old.prefix:
                db.notify(PREFIX_CHANGED, server_id)
            if new.language != old.language:
                db.notify(LANGUAGE_CHANGED, server_id)
            self.settings_changed.announce(db, SettingsChange(new, changes.keys(), moved), now)
            return Overview(new, _next_puzzle_at(new, moved or today, now), cut_short)

        overview = await self._database.write(save, server_id)
        if prefix := overview.settings.prefix:
            self.prefixes[server_id] = prefix
        self._note_language(overview.settings)
        return overview

    async def _read_prefix(self, server_id: int | None) -> None:
        if server_id is None:
            stored = await self._database.read(lambda db: servers.prefixes(db, self._shards))
            self.prefixes.clear()
            self.prefixes |= stored
        elif prefix := await self._database.read(lambda db: servers.settings(db, server_id).prefix):
            self.prefixes[server_id] = prefix
        else:
            self.prefixes.pop(server_id, None)

    async def _read_language(self, server_id: int | None) -> None:
        if server_id is None:
            stored = await self._database.read(servers.languages)
            self.languages.clear()
            self.languages |= stored
        else:
            self._note_language(
                await self._database.read(lambda db: servers.settings(db, server_id))
            )

    def _note_language(self, settings: ServerSettings) -> None:
        if settings.language == ENGLISH:
            self.languages.pop(settings.server_id, None)
        else:
            self.languages[settings.server_id] = settings.language

    def _forget(self, server_id: int) -> None:
        self.languages.pop(server_id, None)
        self.prefixes.pop(server_id, None)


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


def _log(db: Session, admin: Admin, changed: dict[str, object], now: int) -> None:
    for name, value in changed.items():
        stored = "" if value is None else value
        admin_log.record(db, admin, now, Action.SETTING, detail=f"{name}={stored}")
