"""Setting a reminder, and the job that sends it."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable

from bot.db.session import Session
from bot.features.play.rules.game import Mode
from bot.features.play.service.puzzles import PuzzleService
from bot.features.play.store import games
from bot.features.reminders import store
from bot.features.reminders.rules import (
    DAYS_OF_ABSENCE,
    WORLD,
    Nudge,
    Reminder,
    next_time,
    usual_hour,
)
from bot.features.servers.rules.timezones import find_timezone
from bot.features.servers.service.zone_names import timezone_names, usual_names
from bot.features.servers.store import servers
from bot.features.world import store as world
from bot.features.world.rules import day_at
from bot.runtime.clock import DAY
from bot.runtime.context import Runtime
from bot.runtime.delivery import RefusedError
from bot.runtime.jobs import Job


class ReminderService:
    def __init__(self, runtime: Runtime, puzzles: PuzzleService) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._puzzles = puzzles

    async def set(
        self, user_id: int, server_id: int, hour: int | None, typed_zone: str | None, language: str
    ) -> Reminder:
        """A player has one reminder. What they leave out stays, or else follows the server."""
        zone = typed_zone and await to_thread(
            find_timezone, typed_zone, timezone_names(), usual_names
        )

        def save(db: Session) -> Reminder:
            now, old = self._clock(), store.load(db, user_id)
            if server_id != WORLD:  # Store the server, so that this is deleted with it.
                servers.ensure(db, server_id)
            settings = servers.settings(db, server_id)
            timezone = zone or (old.timezone if old else settings.timezone)
            usual = usual_hour(timezone, settings.schedule.first_day(now).ends_at)
            otherwise = old.hour if old else usual
            at = otherwise if hour is None else hour
            due_at = next_time(at, timezone, now)
            reminder = Reminder(user_id, server_id, at, timezone, now, due_at, language)
            if old and reminder == old._replace(set_at=now, due_at=due_at):
                return old  # One that is due this minute must not be skipped.
            store.save(db, reminder)
            return reminder

        return await self._database.write(save, user_id, server_id or user_id)

    async def stop(self, user_id: int) -> bool:
        return await self._database.write(lambda db: store.remove(db, user_id), user_id)

    async def remind(self, send: Callable[[Nudge, Job], Awaitable[None]], job: Job) -> int | None:
        """The job. `send` raises RefusedError if the player has closed their DMs, or has left."""
        server_id, _kind, user_id = job.key
        reminder = await self._database.read(lambda db: store.load(db, user_id))
        if reminder is None or reminder.server_id != server_id:
            return None
        if self._clock() < reminder.due_at:
            return reminder.due_at
        nudge = await self._nudge(reminder)
        is_over = nudge is not None and nudge.is_last
        try:
            if nudge:
                await send(nudge, job)
        except RefusedError:
            is_over = True
        due_at = next_time(reminder.hour, reminder.timezone, self._clock())

        def move_on(db: Session) -> None:
            if store.load(db, user_id) != reminder:  # The player has changed it meanwhile.
                return
            if is_over:
                store.remove(db, user_id)
            else:
                store.put_off(db, user_id, due_at)

        await self._database.write(move_on, user_id)
        return None if is_over else due_at

    async def _nudge(self, reminder: Reminder) -> Nudge | None:
        """A late one is still sent, unless its puzzle has given way to the next."""
        daily = await self._puzzles.today(reminder.server_id) if reminder.server_id else None
        now = self._clock()
        day, mode = (daily.day, Mode.DAILY) if daily else (day_at(now), Mode.WORLD)

        def find(db: Session) -> Nudge | None:
            puzzles = [daily] if daily else world.puzzles_between(db, day.number, day.number)
            if any(games.has_finished(db, p.puzzle_id, reminder.user_id, mode) for p in puzzles):
                return None
            absence = now - max(reminder.set_at, store.last_played(db, reminder))
            return Nudge(reminder, day, is_last=absence >= DAYS_OF_ABSENCE * DAY)

        return await self._database.read(find) if day.starts_at <= reminder.due_at else None
