"""Asking for a server's greeting, once for as long as its data is kept."""

from bot.db.session import Session
from bot.features.greeting import store
from bot.features.greeting.rules import is_new
from bot.features.servers.service.settings import SettingsService
from bot.runtime import jobs
from bot.runtime.context import Runtime
from bot.runtime.jobs import Job


class GreetingService:
    def __init__(self, runtime: Runtime, settings: SettingsService) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._settings = settings

    async def meet(self, server_id: int, joined_at: int, language: str) -> None:
        """Gives a new server its language, and schedules its greeting. Others are left alone."""

        def has_met(db: Session) -> bool:
            return store.has_met(db, server_id, joined_at)

        def add(db: Session) -> None:
            if not has_met(db):
                self._settings.add_server(db, server_id, language)
                jobs.schedule(db, store.GREET, server_id, at=self._clock())

        if is_new(joined_at, self._clock()) and not await self._database.read(has_met):
            await self._database.write(add, server_id)

    async def channel_tried(self, job: Job) -> int | None:
        """The channel in which an earlier attempt may have greeted."""
        return await self._database.read(lambda db: jobs.progress(db, job.key)) or None

    async def note_try(self, job: Job, channel_id: int) -> None:
        await self._database.write(
            lambda db: jobs.set_progress(db, job.key, channel_id), job.key.server_id
        )
