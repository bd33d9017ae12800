"""A person's data, for a host who has been asked for a copy of it or to erase it."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from random import SystemRandom

from bot.db.database import Database
from bot.db.errors import StorageError
from bot.db.files import inspect
from bot.db.migrate import bundled_migrations
from bot.errors import InputError
from bot.hosting.wiring import Features
from bot.locales import _
from bot.runtime.context import Runtime
from bot.runtime.job_runner import JobRunner
from bot.runtime.workers import Workers

TRIES_TO_SCRUB = 20


async def export_user(data_dir: Path, user_id: int) -> str:
    async with _features(data_dir) as features:
        return await features.privacy.service.export(user_id)


async def erase_user(data_dir: Path, user_id: int) -> bool:
    """Returns whether there was anything to erase."""
    async with _features(data_dir) as features:
        sections = json.loads(await features.privacy.service.export(user_id))
        await features.privacy.service.erase(user_id)
        # A running bot may be reading the log, and does not know that it holds erased rows.
        for _try in range(TRIES_TO_SCRUB):
            if await features.runtime.database.scrub():
                break
    return any(rows for name, rows in sections.items() if name != "user_id")


@asynccontextmanager
async def _features(data_dir: Path) -> AsyncIterator[Features]:
    """Opens the database beside the bot. No job starts, since the runner is never opened."""
    await asyncio.to_thread(_require_current_format, data_dir)
    database = await Database.open(data_dir)
    try:
        yield Features(
            Runtime(database, JobRunner(database, _now), Workers(), _now, SystemRandom())
        )
    except StorageError as error:
        message = _("Cannot use the database: {cause}. Try again.", cause=error)
        raise InputError(message) from error
    finally:
        await database.close()


def _require_current_format(data_dir: Path) -> None:
    """Opening it would create or upgrade it, perhaps under an older release that is running."""
    with inspect(data_dir) as db:
        if db.value("PRAGMA user_version") < len(bundled_migrations()):
            raise InputError(
                _("The database is from an older release. Start this one once, to upgrade it.")
            )


def _now() -> int:
    return int(time.time())
