"""Running each feature's part of an export or a deletion."""

import json
import logging
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

from bot.db.database import NOBODY
from bot.db.session import Session
from bot.features.servers.store import servers
from bot.runtime import jobs
from bot.runtime.batches import finish_in_batches, in_batches
from bot.runtime.clock import DAY
from bot.runtime.context import Runtime
from bot.runtime.in_progress import InProgress
from bot.runtime.jobs import Job, JobKind
from bot.runtime.stored_data import SERVER_DELETED, StoredData

log = logging.getLogger(__name__)
T = TypeVar("T")

DAYS_KEPT_AFTER_REMOVAL = 30
DELETE_SERVER = JobKind("server deletion", is_urgent=True, needs_discord=False)
SECONDS_PER_SWEEP = 20


class PrivacyService:
    def __init__(self, runtime: Runtime, parts: Sequence[StoredData]) -> None:
        """`parts` are in the wiring's order. Deletion runs in reverse, for the foreign keys."""
        self.parts = parts
        self._exports = {name: sql for part in parts for name, sql in part.exports.items()}
        self._database = runtime.database
        self._clock = runtime.clock
        self._shards = runtime.shards
        self._exporting = InProgress()
        self._is_scrubbed = False  # The last process may have ended before scrubbing.
        runtime.jobs.handle(DELETE_SERVER, self._delete_server)

    async def export(self, user_id: int, consume: Callable[[Iterator[str]], T]) -> T:
        """Hands `consume` the JSON in pieces, in a thread, as the rows are read."""
        with self._exporting.running_for(user_id):
            return await self._database.long_read(
                lambda db: consume(_json_pieces(db, user_id, self._exports))
            )

    async def has_data_on(self, user_id: int) -> bool:
        queries = [f"SELECT 1 FROM ({sql}) AS found LIMIT 1" for sql in self._exports.values()]
        return await self._database.long_read(
            lambda db: any(db.row(sql, user_id=user_id) for sql in queries)
        )

    async def erase(self, user_id: int) -> None:
        def erase_history(db: Session) -> Iterator[None]:
            for part in reversed(self.parts):
                yield from part.erase_history(db, user_id, self._clock())

        def erase_user(db: Session) -> None:
            queries = [part.servers_of_user for part in self.parts if part.servers_of_user]
            db.lock(db.column(" UNION ".join(queries), user_id=user_id))
            now = self._clock()
            for part in reversed(self.parts):
                part.erase_user(db, user_id, now)

        await in_batches(self._database, erase_history, user_id, math.inf)
        await self._database.write(erase_user, user_id)
        self._is_scrubbed = await self._database.scrub()

    async def sweep(self, is_member: Callable[[int], bool]) -> None:
        """Notes which of this process's servers the bot has left, and deletes whatever has expired.

        Call it only while connected, or every server would seem to have been left.
        """
        now = self._clock()
        departures = await self._database.read(lambda db: servers.departures(db, self._shards))
        for server_id, left_at in departures.items():
            has_left = not is_member(server_id)
            if has_left != (left_at is not None):
                left_at = now if has_left else None
                note = partial(servers.set_departure, server_id=server_id, left_at=left_at)
                await self._database.write(note, server_id)
            elif left_at is not None and now - left_at >= DAYS_KEPT_AFTER_REMOVAL * DAY:
                delete = partial(jobs.schedule, kind=DELETE_SERVER, server_id=server_id, at=now)
                await self._database.write(delete, server_id)

        def delete_expired(db: Session) -> Iterator[None]:
            for part in self.parts:
                for step in part.delete_expired(db, now):
                    self._is_scrubbed = False
                    yield step

        if self._shards.include_first:
            await in_batches(self._database, delete_expired, NOBODY, SECONDS_PER_SWEEP)
        if not self._is_scrubbed:
            self._is_scrubbed = await self._database.scrub()

    async def _delete_server(self, job: Job) -> None:
        """Once begun, it finishes even if the bot is added back, so that no partial data stays."""
        server_id = job.key.server_id

        def begin(db: Session) -> bool:
            if servers.has_left(db, server_id):
                jobs.set_progress(db, job.key, 1)
            return jobs.progress(db, job.key) > 0

        def steps(db: Session) -> Iterator[None]:
            for part in reversed(self.parts):
                yield from part.erase_server(db, server_id)

        if not await self._database.write(begin, server_id):
            return
        await finish_in_batches(self._database, steps, server_id)
        await self._database.write(lambda db: db.notify(SERVER_DELETED, server_id), server_id)
        self._is_scrubbed = await self._database.scrub()
        log.info("Deleted the data of server %d, which the bot is not in", server_id)


def _json_pieces(db: Session, user_id: int, exports: Mapping[str, str]) -> Iterator[str]:
    """Writes one JSON object, with a line for each row."""
    yield f'{{\n "user_id": "{user_id}"'
    for name, sql in exports.items():
        yield f',\n "{name}": ['
        for number, row in enumerate(db.stream(sql, user_id=user_id)):
            fields = {field: _readable(field, value) for field, value in dict(row).items()}
            yield (",\n  " if number else "\n  ") + json.dumps(fields, ensure_ascii=False)
        yield "]"
    yield "\n}\n"


def _readable(field: str, value: Any) -> Any:
    if value is None:
        return None
    if field.endswith(("server_id", "channel_id", "role_id")):
        return str(value)  # Too large for a JavaScript number.
    if field.endswith("_at"):
        return datetime.fromtimestamp(value, UTC).isoformat()
    return bool(value) if field.startswith(("is_", "has_")) else value
