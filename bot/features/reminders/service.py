"""Setting a reminder, and the job that sends it."""

import logging
import math
from collections.abc import Awaitable, Callable

from bot.db.session import Session
from bot.features.play.rules.modes import DAILY
from bot.features.play.service.puzzles import PuzzleService
from bot.features.play.store import games
from bot.features.reminders import store
from bot.features.reminders.rules import (
    DAYS_OF_ABSENCE,
    WORLD,
    Reminder,
    ReminderDM,
    default_hour,
    next_time,
)
from bot.features.servers.rules.settings import TIMEZONE
from bot.features.servers.service.zone_names import read_timezone
from bot.features.servers.store import servers
from bot.features.world import store as world
from bot.features.world.rules import WORLD_DAILY, day_at
from bot.runtime.clock import DAY, MINUTE
from bot.runtime.context import Runtime
from bot.runtime.delivery import Problem, RefusedError
from bot.runtime.jobs import Job, RetryError
from bot.runtime.pacer import Pacer

log = logging.getLogger(__name__)

DMS_A_SECOND = 2  # Discord limits how fast a bot opens DMs, and gives no figure.
LONGEST_WAIT_FOR_A_TURN = MINUTE  # It must leave a job the time to send.


class ReminderService:
    def __init__(self, runtime: Runtime, puzzles: PuzzleService) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._puzzles = puzzles
        self._turns = Pacer(DMS_A_SECOND * runtime.shards.share)
        self._later_turns = Pacer(DMS_A_SECOND * runtime.shards.share)
        self._paused_until = 0

    async def of(self, user_id: int) -> Reminder | None:
        return await self._database.read(lambda db: store.load(db, user_id))

    async def set(
        self, user_id: int, server_id: int, hour: int | None, typed_zone: str | None, language: str
    ) -> Reminder:
        """Saves the player's one reminder. What they leave out keeps its value, or the server's."""
        zone = typed_zone and await read_timezone(typed_zone)

        def save(db: Session) -> Reminder:
            now, old = self._clock(), store.load(db, user_id)
            if server_id != WORLD:  # Store the server, so that this is deleted with it.
                servers.ensure(db, server_id)
            settings = servers.settings(db, server_id)
            timezone = zone or (old.timezone if old else settings[TIMEZONE])
            if hour is not None:
                at = hour
            elif old:
                at = old.hour
            else:
                at = default_hour(timezone, settings.schedule.first_day(now).ends_at)
            due_at = next_time(at, timezone, now)
            reminder = Reminder(user_id, server_id, at, timezone, now, due_at, language)
            if old and reminder == old._replace(set_at=now, due_at=due_at):
                return old  # One that is due this minute must not be skipped.
            store.save(db, reminder)
            return reminder

        return await self._database.write(save, user_id, server_id or user_id)

    async def stop(self, user_id: int) -> Reminder | None:
        """Returns the reminder that has ended, if there was one."""
        return await self._database.write(lambda db: store.remove(db, user_id), user_id)

    async def remind(
        self, send: Callable[[ReminderDM, Job], Awaitable[None]], job: Job
    ) -> int | None:
        """The job that sends the DM. A refusal skips that day. UNREACHABLE ends the reminder."""
        server_id, _kind, user_id = job.key
        reminder = await self.of(user_id)
        if reminder is None or reminder.server_id != server_id:
            return None
        if self._clock() < reminder.due_at:
            return reminder.due_at
        if dm := await self._dm_for(reminder):
            await self._wait_for_turn()
            dm = await self._dm_for(reminder)  # They may have played or stopped it meanwhile.
        is_over = dm is not None and dm.is_last
        try:
            if dm:
                await send(dm, job)
        except RetryError as retry:
            self._paused_until = self._clock() + retry.seconds
            raise
        except RefusedError as refusal:
            if refusal.problem is Problem.UNREACHABLE:
                is_over = True
            else:
                log.warning("A reminder was not sent: %s", refusal.problem)
        due_at = next_time(reminder.hour, reminder.timezone, self._clock())

        def reschedule(db: Session) -> None:
            if store.load(db, user_id) != reminder:  # The player has changed it meanwhile.
                return
            if is_over:
                store.remove(db, user_id)
            else:
                store.postpone(db, user_id, due_at)

        await self._database.write(reschedule, user_id)
        return None if is_over else due_at

    async def _wait_for_turn(self) -> None:
        """Paces the DMs. Those that would wait too long come back later, at the same pace."""
        pause = self._paused_until - self._clock()
        if pause > 0 or self._turns.backlog >= LONGEST_WAIT_FOR_A_TURN:
            wait = max(pause, LONGEST_WAIT_FOR_A_TURN) + self._later_turns.book()
            raise RetryError(math.ceil(wait))
        await self._turns.wait_for_turn()

    async def _dm_for(self, reminder: Reminder) -> ReminderDM | None:
        """Returns the DM to send, or None if the player has finished or the next puzzle is out."""
        daily = await self._puzzles.today(reminder.server_id) if reminder.server_id else None
        now = self._clock()
        day, mode = (daily.day, DAILY) if daily else (day_at(now), WORLD_DAILY)

        def find(db: Session) -> ReminderDM | None:
            if store.load(db, reminder.user_id) != reminder:
                return None
            puzzles = [daily] if daily else world.puzzles_between(db, day.number, day.number)
            if any(games.has_finished(db, p.puzzle_id, reminder.user_id, mode) for p in puzzles):
                return None
            absence = now - max(reminder.set_at, store.last_played(db, reminder))
            return ReminderDM(reminder, day, is_last=absence >= DAYS_OF_ABSENCE * DAY)

        return await self._database.read(find) if day.starts_at <= reminder.due_at else None
