"""A person's data, for a host who has been asked for a copy of it or to erase it."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from random import SystemRandom

from bot.chat.client import now
from bot.db.errors import StorageError
from bot.db.opening import inspect, open_database, require_current_format
from bot.db.url import Location
from bot.errors import InputError
from bot.hosting.wiring import Features
from bot.locales import _

TRIES_TO_SCRUB = 20


async def export_user(
    location: Location, user_id: int, write: Callable[[Iterator[str]], None]
) -> None:
    async with _features(location) as features:
        await features.privacy.service.export(user_id, write)


async def erase_user(location: Location, user_id: int) -> bool:
    """Returns whether there was anything to erase."""
    async with _features(location) as features:
        had_data = await features.privacy.service.has_data_on(user_id)
        await features.privacy.service.erase(user_id)
        # A running bot may be reading the log, and does not know that it holds erased rows.
        for _try in range(TRIES_TO_SCRUB):
            if await features.runtime.database.scrub():
                break
    return had_data


@asynccontextmanager
async def _features(location: Location) -> AsyncIterator[Features]:
    """Opens the database beside the bot. No job starts, since the runner is never opened."""
    await asyncio.to_thread(_require_current_format, location)
    database = await open_database(location)
    try:
        yield Features.on(database, now, SystemRandom())
    except StorageError as error:
        message = _("Cannot use the database: {cause}. Try again.", cause=error)
        raise InputError(message) from error
    finally:
        await database.close()


def _require_current_format(location: Location) -> None:
    """Refuses any other format, since an upgrade could break an older bot that is running."""
    with inspect(location) as db:
        require_current_format(db, location)
