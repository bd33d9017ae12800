"""Keeping what a process remembers of each server in step with every process's changes."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.db.database import RECONNECTED, Database
from bot.db.errors import StorageError

log = logging.getLogger(__name__)

SECONDS_BEFORE_A_RETRY = 5


class Refresher:
    """Calls `refresh` with each server that a topic names, or with None for every server.

    The calls go one at a time, so an old reading never overwrites a newer one.
    """

    def __init__(
        self, database: Database, refresh: Callable[[int | None], Awaitable[None]], *topics: str
    ) -> None:
        self._refresh = refresh
        self._stale: set[int | None] = set()
        self._refreshing: asyncio.Task[None] | None = None
        for topic in topics:
            database.listen(topic, self._on_change)
        database.listen(RECONNECTED, lambda _: self._on_change(None))

    def _on_change(self, server_id: int | None) -> None:
        self._stale.add(server_id)
        if self._refreshing is None or self._refreshing.done():
            self._refreshing = asyncio.create_task(self._refresh_stale())

    async def _refresh_stale(self) -> None:
        while self._stale:
            server_id = self._stale.pop()
            try:
                await self._refresh(server_id)
            except Exception as error:
                level = logging.DEBUG if isinstance(error, StorageError) else logging.ERROR
                log.log(level, "Cannot read a change to a server", exc_info=True)
                loop = asyncio.get_running_loop()
                loop.call_later(SECONDS_BEFORE_A_RETRY, self._on_change, server_id)
