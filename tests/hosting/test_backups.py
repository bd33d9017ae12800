"""How long the copies of the database are kept, and who can read them."""

import json
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.db.sqlite import copies
from bot.db.sqlite.files import PARTIAL, prepare
from bot.hosting.backups import DailyBackups
from bot.hosting.doctor.data import examine_data
from bot.hosting.doctor.findings import Verdict
from bot.runtime.clock import DAY
from tests.hosting.launcher import until
from tests.hosting.test_operator import finish, get

RELEASED = Path(__file__).parents[1] / "releases" / "format-2.db"
OLDER = RELEASED.with_name("format-1.db")
LEFT_BEHIND = [
    "wordladder-format-1.db",
    "replaced-2026-01-01-120000.db",
    "replaced-2026-01-01-120000.db-wal",
    "replaced-2026-01-01-120000-2.db",
    ".partial-of-a-restore/wordladder.db",
]


def put(folder, names, made_at):
    for name in names:
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(RELEASED, path)
        os.utime(path, (made_at, made_at))


def present(folder, names):
    return [name for name in names if (folder / name).exists()]


class Host:
    """A data folder, and a time that the test moves."""

    def __init__(self, folder):
        self.folder, self.now = folder, int(time.time()) - 100 * DAY
        self.database = Path(shutil.copy(RELEASED, folder / "wordladder.db"))
        self.backups = DailyBackups(folder, lambda: self.now)

    def live(self, days):
        for _ in range(days):
            self.now += DAY
            before = self.dailies()
            self.backups.do_round(self.now)
            for path in self.dailies() - before:
                os.utime(path, (self.now, self.now))

    def dailies(self):
        return {*self.folder.glob("backups/daily-*.db")}


@pytest.fixture
def host(tmp_path):
    return Host(tmp_path)


@pytest.fixture
def leave_free(monkeypatch):
    return lambda free: monkeypatch.setattr(
        shutil, "disk_usage", lambda path: SimpleNamespace(free=free)
    )


def test_every_copy_goes_on_its_seventh_day_but_the_hosts_own(host):
    own = ["mine.db", "backups/mine.db", "replaced-by-hand.db", "wordladder-format-old.db"]
    host.now = host.now // DAY * DAY
    put(host.folder, LEFT_BEHIND + own, host.now)

    host.live(6)
    assert present(host.folder, LEFT_BEHIND) == LEFT_BEHIND
    host.live(1)
    assert present(host.folder, LEFT_BEHIND + own) == own
    assert (len(host.dailies()), host.backups.problem) == (7, None)


def test_a_full_disk_stops_no_deletion_and_is_reported_until_it_is_mended(host, leave_free):
    host.live(7)
    leave_free(0)
    for left in range(6, -1, -1):
        host.live(1)
        assert (len(host.dailies()), "disk" in host.backups.problem) == (left, True)
    assert "no daily backup" in host.backups.problem

    leave_free(2**40)
    host.live(1)
    assert (len(host.dailies()), host.backups.problem) == (1, None)


def test_the_last_backup_of_a_damaged_database_is_kept(host):
    host.live(7)
    newest = max(host.dailies())
    put(host.folder, LEFT_BEHIND, host.now + DAY)
    host.database.write_bytes(b"a ruin" * 1000)

    host.live(10)
    assert (host.dailies(), present(host.folder, LEFT_BEHIND)) == ({newest}, [])
    assert "is damaged" in host.backups.problem


def test_a_copy_that_cannot_be_deleted_is_reported_and_stops_no_backup(host):
    host.live(1)
    (stuck := host.folder / "wordladder-format-1.db").mkdir()
    os.utime(stuck, (0, 0))

    host.live(1)
    assert (len(host.dailies()), stuck.name in host.backups.problem) == (2, True)


def test_a_start_after_a_month_replaces_every_backup(host):
    host.live(7)
    old = host.dailies()
    host.now += 30 * DAY
    host.live(1)
    assert (len(host.dailies()), host.dailies() & old) == (1, set())


def test_a_backup_that_is_dated_in_the_future_is_kept_for_a_week(host):
    put(host.folder, ["backups/daily-2999-01-01.db"], host.now + 400 * DAY)
    [misdated] = host.dailies()
    host.live(7)
    assert misdated.exists()
    host.live(1)
    assert (misdated.exists(), len(host.dailies())) == (False, 7)


def test_doctor_fails_a_disk_with_no_room_for_a_backup(host, leave_free):
    os.truncate(host.database, 100 * 2**20)
    leave_free(150 * 2**20)
    assert next(examine_data(host.folder)).verdict is Verdict.FAILED


@pytest.mark.slow
async def test_the_running_bot_deletes_old_copies(connect, tmp_path):
    prepare(folder := tmp_path / "data")
    old = [*LEFT_BEHIND, "backups/daily-2020-01-01.db"]
    put(folder, old, time.time() - 8 * DAY)

    await connect()
    await until(lambda: not present(folder, old))
    assert len([*folder.glob("backups/*.db")]) == 1


async def test_health_names_a_backup_that_fails(connect, tmp_path, free_port):
    (tmp_path / "data" / "backups").mkdir(0o500, parents=True)
    bot = await connect(WORDLADDER_HEALTH_PORT=str(free_port))
    await bot.wait_for("trying again within the hour")
    await bot.wait_for("Connected as")

    status, text = await get(free_port, "/health")
    assert (status, "Permission denied" in json.loads(text).get("backups", "")) == (503, True)


@pytest.fixture
def open_folder(tmp_path):
    """A data folder that is there already, on a system where new files are for all to read."""
    before = os.umask(0o022)
    (folder := tmp_path / "data").mkdir(0o755)
    yield folder
    os.umask(before)


def readable_by_others(folder):
    """Skips the closed folder in which the bot may be writing its daily backup at this moment."""
    names = []
    for path in folder.iterdir():
        with suppress(FileNotFoundError):
            is_open = path.stat().st_mode & 0o077
            if path.is_dir() and (is_open or not path.name.startswith(PARTIAL)):
                names += readable_by_others(path)
            elif is_open and path.stat().st_size:
                names.append(path.name)
    return names


@pytest.mark.parametrize("is_upgrade", [False, True])
async def test_only_the_bots_user_can_read_its_files(
    server, connect, launch, open_folder, is_upgrade
):
    put(open_folder, ["mine.db"], time.time())
    if is_upgrade:
        shutil.copyfile(OLDER, open_folder / "wordladder.db")
        put(open_folder, [*LEFT_BEHIND[1:], "backups/daily-2999-01-01.db"], time.time())

    await connect()
    await server.slash("practice")
    assert (await finish(launch, "backup", "data/copy.db"))[0] == 0

    assert (open_folder / "wordladder.db-wal").stat().st_size
    assert readable_by_others(open_folder) == ["mine.db"]


def test_the_database_that_a_restore_replaces_is_private(open_folder):
    put(open_folder, ["wordladder.db", "wordladder.db-wal"], time.time())
    assert copies.restore(open_folder, RELEASED, int(time.time())).exists()
    assert readable_by_others(open_folder) == []
