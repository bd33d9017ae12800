"""What the services that post by themselves have in common."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from bot.db.errors import StorageError

log = logging.getLogger(__name__)

T = TypeVar("T")

AT_ONCE = 10
RETRY_AFTER = 15 * 60


class RefusedError(Exception):
    """Trying again will not help until an admin acts. The message tells them what is wrong."""


class DeletedError(RefusedError):
    """The channel or the message is gone."""


async def for_each(items: Iterable[T], job: Callable[[T], Awaitable[object]], name: str) -> None:
    """A few at a time, so that one that is slow or fails holds up no other."""
    waiting = iter(items)

    async def work() -> None:
        for item in waiting:
            try:
                await job(item)
            except StorageError as error:
                log.warning("Could not store %s (%s): %s", name, item, error)
            except Exception:
                log.exception("Failed in %s (%s)", name, item)

    await asyncio.gather(*(work() for _ in range(AT_ONCE)))
