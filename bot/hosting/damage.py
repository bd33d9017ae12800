"""Checking a large database for damage while the bot runs, so that it starts at once."""

import asyncio
import logging
import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from bot.db.errors import DataError, DataFault
from bot.db.sqlite.files import DAMAGE_NOTE, FILE_NAME, check_for_damage
from bot.runtime.workers import start_python

log = logging.getLogger(__name__)


@asynccontextmanager
async def stopping_on_damage(folder: Path) -> AsyncIterator[None]:
    """Interrupts the body with a `DataError` if it finds damage. The path must be absolute."""
    try:
        async with asyncio.TaskGroup() as tasks:
            check = tasks.create_task(_check_in_subprocess(folder))
            yield
            check.cancel()
    except ExceptionGroup as group:
        raise group.exceptions[0] from None


async def _check_in_subprocess(folder: Path) -> None:
    """Uses a process, since a thread could not be ended when the bot stops."""
    log.info("Checking the database for damage in the background")
    process = await asyncio.to_thread(start_python, f"from {__name__} import serve; serve()")
    try:
        damage, _ = await asyncio.to_thread(process.communicate, os.fsencode(folder))
    finally:
        process.kill()
    if damage:
        with suppress(OSError):  # With this note, the next start waits for the check.
            await asyncio.to_thread((folder / DAMAGE_NOTE).touch)
        raise DataError(DataFault.DAMAGED, folder / FILE_NAME, damage.decode())
    if process.returncode:
        log.warning("The check for damage did not finish. The daily backup checks too")
    else:
        log.info("The database has no damage")


def serve() -> None:
    """Reads the folder's path from standard input, and writes any damage to standard output."""
    try:
        check_for_damage(Path(os.fsdecode(sys.stdin.buffer.read())))
    except DataError as error:
        if error.fault is not DataFault.DAMAGED:
            sys.exit(1)
        sys.stdout.buffer.write(error.detail.encode())
