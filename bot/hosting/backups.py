"""A backup a day, and the deletion of every copy of the database once it is a week old."""

import asyncio
import logging
import os
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from bot.db.errors import DataError
from bot.db.sqlite.checks import require_sound
from bot.db.sqlite.copies import back_up
from bot.db.sqlite.files import BACKUPS, DAILY, FILE_NAME, PARTIAL, copies_in, inspect, logs_of
from bot.errors import InputError
from bot.hosting.messages import explaining_data_errors
from bot.runtime.clock import DAY, HOUR, Clock, WrongClockError
from bot.runtime.stored_data import DAILY_BACKUPS_KEPT

log = logging.getLogger(__name__)

SECONDS_BETWEEN_CHECKS = 1
_DAILY_NAME = "daily-%Y-%m-%d.db"


def room_for_a_backup(data_dir: Path) -> int:
    """The bytes that must be free, so that a backup leaves the database room to grow."""
    return 2 * (data_dir / FILE_NAME).stat().st_size


class DailyBackups:
    """`problem` says why the last attempt failed, for the health check."""

    def __init__(self, data_dir: Path, clock: Clock) -> None:
        self._data_dir = data_dir
        self._folder = data_dir / BACKUPS
        self._clock = clock
        self.last_made_at = 0.0
        self.problem: str | None = None

    async def run_hourly(self) -> None:
        """Backs up and prunes once an hour, except while the clock is wrong."""
        last_hour = None
        while True:
            with suppress(WrongClockError):
                now = self._clock()
                if now // HOUR != last_hour:
                    last_hour = now // HOUR
                    await asyncio.to_thread(self.do_round, now)
            await asyncio.sleep(SECONDS_BETWEEN_CHECKS)

    def do_round(self, now: int) -> None:
        try:
            self._back_up_and_delete(now)
        except (InputError, OSError) as error:
            left = "" if any(self._data_dir.glob(DAILY)) else " There is no daily backup at all."
            self.problem = f"{error}{left}"
            log.error("The daily backup failed; trying again within the hour. %s", self.problem)
        except Exception:
            self.problem = "failing"
            log.exception("Failed in the daily backup")
        else:
            self.problem = None

    def _back_up_and_delete(self, now: int) -> None:
        expired = self._expired(now)
        has_recent_backup = bool({*self._data_dir.glob(DAILY)} - {*expired})
        with suppress(OSError):  # This may make room. A failure is met again after the backup.
            _delete(expired if has_recent_backup else expired[:-1])
        try:
            self._make(self._folder / datetime.fromtimestamp(now, UTC).strftime(_DAILY_NAME))
        except (InputError, OSError):
            # Beside a damaged database, the last backup is the only good copy of the data.
            if expired and self._is_database_sound():
                _delete(expired)
            raise
        _delete(expired)

    def _expired(self, now: int) -> list[Path]:
        """The copies that are a week old, ending with the best one to restore."""
        copies = copies_in(self._data_dir)
        for path in copies:
            if _day_of(path) > now // DAY:  # It is dated in the future, so keep it a week from now.
                with suppress(PermissionError):
                    os.utime(path, (now, now))
        expired = [path for path in copies if now // DAY - _day_of(path) >= DAILY_BACKUPS_KEPT]
        return sorted(expired, key=lambda path: (path.match(DAILY), _day_of(path)))

    def _make(self, target: Path) -> None:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        for leftover in self._folder.glob(f"{PARTIAL}*"):
            shutil.rmtree(leftover, ignore_errors=True)
        if not target.exists():
            if shutil.disk_usage(self._folder).free < room_for_a_backup(self._data_dir):
                raise InputError("It would leave the disk nearly full. Make room on it.")
            with explaining_data_errors():
                back_up(self._data_dir, target)
            log.debug("Backed up to %s", target)
        self.last_made_at = target.stat().st_mtime

    def _is_database_sound(self) -> bool:
        with suppress(DataError), inspect(self._data_dir) as db:
            require_sound(db, self._data_dir / FILE_NAME)
            return True
        return False


def _day_of(copy: Path) -> int:
    """Returns the day of a copy. The date in its name counts too, as moving it resets its mtime."""
    made_at = copy.stat().st_mtime
    with suppress(ValueError):
        named = datetime.strptime(copy.name, _DAILY_NAME).replace(tzinfo=UTC)
        made_at = min(made_at, named.timestamp())
    return int(made_at // DAY)


def _delete(copies: list[Path]) -> None:
    for copy in filter(Path.exists, copies):
        for path in [*logs_of(copy), copy]:
            path.unlink(missing_ok=True)
        log.info("Deleted the old copy %s", copy)
