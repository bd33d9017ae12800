"""A person's data, on request; and deleting what is no longer needed."""

import json
import logging
from asyncio import to_thread
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from bot.db.database import Database
from bot.db.session import Row, Session
from bot.runtime.clock import HOUR, Clock
from bot.services.settings import SettingsService
from bot.services.vocabularies import Vocabularies
from bot.storage import erasure, personal, servers

log = logging.getLogger(__name__)

DAYS_KEPT_AFTER_REMOVAL = 30


class PrivacyService:
    def __init__(
        self,
        database: Database,
        settings: SettingsService,
        vocabularies: Vocabularies,
        clock: Clock,
    ) -> None:
        self._database = database
        self._settings = settings
        self._vocabularies = vocabularies
        self._clock = clock
        self._is_scrubbed = False  # The last process may have ended before it could.

    async def export(self, user_id: int) -> str:
        tables = await self._database.read(lambda db: personal.everything(db, user_id))
        return await to_thread(_as_json, user_id, tables)

    async def erase(self, user_id: int) -> None:
        await self._database.write(lambda db: erasure.erase_user(db, user_id, self._clock()))
        self._is_scrubbed = await self._database.scrub()

    async def sweep(self, is_member: Callable[[int], bool]) -> None:
        """Call it only while connected. A server that Discord has lost for now is still ours."""
        now, departures = self._clock(), await self._database.read(servers.departures)
        changes = {
            server_id: now if left_at is None else None
            for server_id, left_at in departures.items()
            if is_member(server_id) != (left_at is None)
        }

        def note_and_drop(db: Session) -> bool:
            servers.set_departures(db, changes)
            return erasure.drop_closed_marks(db, now)

        has_deleted = await self._database.write(note_and_drop)
        for server_id, left_at in (departures | changes).items():
            if left_at is not None and now - left_at >= DAYS_KEPT_AFTER_REMOVAL * 24 * HOUR:
                await self._erase_server(server_id)
                has_deleted = True
        if has_deleted or not self._is_scrubbed:
            self._is_scrubbed = await self._database.scrub()

    async def _erase_server(self, server_id: int) -> None:
        await self._vocabularies.change(server_id, lambda db: erasure.erase_server(db, server_id))
        self._settings.forget(server_id)
        log.info("Deleted the data of server %d, which the bot is not in", server_id)


def _as_json(user_id: int, tables: dict[str, list[Row]]) -> str:
    readable = {
        name: [{field: _readable(field, value) for field, value in dict(r).items()} for r in rows]
        for name, rows in tables.items()
    }
    return json.dumps({"user_id": str(user_id), **readable}, ensure_ascii=False, indent=1)


def _readable(field: str, value: Any) -> Any:
    if value is None:
        return None
    if field.endswith(("server_id", "channel_id")):
        return str(value)  # Too large for a JavaScript number.
    if field.endswith("_at"):
        return datetime.fromtimestamp(value, UTC).isoformat()
    return bool(value) if field.startswith("is_") else value
