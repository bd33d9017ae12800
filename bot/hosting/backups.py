"""A backup a day, of which the last few are kept."""

import asyncio
import logging
import shutil
from datetime import UTC, datetime
from pathlib import Path

from bot.db.sqlite.copies import PARTIAL, back_up
from bot.db.sqlite.files import BACKUPS, FILE_NAME
from bot.errors import InputError
from bot.hosting.messages import explaining_data_errors
from bot.runtime.clock import HOUR, Clock
from bot.runtime.stored_data import DAILY_BACKUPS_KEPT

log = logging.getLogger(__name__)


class DailyBackups:
    def __init__(self, data_dir: Path, clock: Clock) -> None:
        self._data_dir = data_dir
        self._folder = data_dir / BACKUPS
        self._clock = clock
        self.last_made_at = 0.0

    async def keep_making(self) -> None:
        while True:
            try:
                await asyncio.to_thread(self.make_todays)
            except (InputError, OSError) as error:
                log.error("No daily backup; trying again within the hour. %s", error)
            except Exception:
                log.exception("Failed in the daily backup")
            await asyncio.sleep(HOUR - self._clock() % HOUR)

    def make_todays(self) -> None:
        """Makes today's backup if it is missing, and only then deletes the oldest ones."""
        target = self._folder / f"daily-{datetime.fromtimestamp(self._clock(), UTC):%Y-%m-%d}.db"
        if self._prepare(target):
            with explaining_data_errors():
                back_up(self._data_dir, target)
            log.debug("Backed up to %s", target)
        self._rotate(target)

    def _prepare(self, target: Path) -> bool:
        """Clears up partial backups, and returns whether `target` still has to be made."""
        self._folder.mkdir(mode=0o700, exist_ok=True)
        for leftover in self._folder.glob(f"{PARTIAL}*"):
            shutil.rmtree(leftover, ignore_errors=True)
        if target.exists():
            return False
        if shutil.disk_usage(self._folder).free < 2 * (self._data_dir / FILE_NAME).stat().st_size:
            raise InputError("It would leave the disk nearly full. Make room on it.")
        return True

    def _rotate(self, newest: Path) -> None:
        self.last_made_at = newest.stat().st_mtime
        older = [path for path in self._folder.glob("daily-????-??-??.db") if path != newest]
        for path in sorted(older, reverse=True)[DAILY_BACKUPS_KEPT - 1 :]:
            path.unlink()
