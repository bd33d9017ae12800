import asyncio
import sqlite3
import threading
from functools import partial
from types import SimpleNamespace

import pytest

from bot.db.errors import StorageError
from bot.db.opening import open_database
from bot.db.sqlite import group_commit
from tests.db.writes import ADD_OUTAGE, add, held_write, outages


@pytest.fixture
async def disk(tmp_path, monkeypatch):
    """A database whose flushes are counted, and can be held up or made to fail."""
    disk = SimpleNamespace(flushes=0, is_free=threading.Event(), is_full=False)
    disk.is_free.set()

    class Watched(sqlite3.Connection):
        def commit(self):
            disk.flushes += 1
            disk.is_free.wait(10)
            if disk.is_full:
                error = sqlite3.OperationalError("database or disk is full")
                error.sqlite_errorcode = sqlite3.SQLITE_FULL
                raise error
            super().commit()

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Watched))
    monkeypatch.setattr(group_commit, "SECONDS_PER_GROUP", 60)
    monkeypatch.setattr(group_commit, "SECONDS_PER_SLOW_GROUP", 60)
    disk.db = await open_database(tmp_path)
    disk.flushes = 0
    yield disk
    disk.is_free.set()
    await disk.db.close()


async def test_writes_that_wait_share_one_flush_and_hear_nothing_before_it(disk):
    heard = []
    disk.db.listen("news", heard.append)

    def write(n, db):
        db.run(ADD_OUTAGE, n=n)
        db.notify("news", n)
        if n % 2:
            raise KeyError(n)

    disk.is_free.clear()
    writes = [asyncio.create_task(disk.db.write(partial(write, n), n)) for n in range(50)]
    done, _ = await asyncio.wait(writes, timeout=0.3)
    assert (done, heard, await outages(disk.db)) == (set(), [], [])
    disk.is_free.set()
    outcomes = await asyncio.gather(*writes, return_exceptions=True)

    assert [isinstance(each, KeyError) for each in outcomes] == [False, True] * 25
    assert heard == await outages(disk.db) == [*range(0, 50, 2)]
    assert disk.flushes == 1


async def test_a_flush_that_fails_is_a_failure_for_the_whole_group(disk):
    disk.is_full = True
    # The third is refused because of the first, which is then not saved.
    outcomes = await asyncio.gather(*(add(disk.db, n) for n in (1, 2, 1)), return_exceptions=True)
    disk.is_full = False
    await add(disk.db, 3)

    assert [type(each) for each in outcomes] == [StorageError] * 3
    assert await outages(disk.db) == [3]


async def test_a_group_that_has_taken_long_enough_takes_no_more(disk, monkeypatch):
    monkeypatch.setattr(group_commit, "SECONDS_PER_GROUP", 0)
    monkeypatch.setattr(group_commit, "SECONDS_PER_SLOW_GROUP", 0)
    first, go_on = await held_write(disk.db, 1)
    second = asyncio.create_task(add(disk.db, 2))
    await asyncio.sleep(0)
    go_on.set()
    await asyncio.gather(first, second)

    assert disk.flushes == 2
