"""What holds on SQLite and on PostgreSQL alike."""

import asyncio
import sqlite3

import psycopg
import pytest

from tests.db.writes import ADD_OUTAGE, add, held_write, outages


@pytest.fixture
def db(database):
    return database


async def test_in_a_burst_a_failed_transaction_takes_no_other_with_it(db):
    burst = (add(db, n, n if n % 3 == 0 else n + 1000) for n in range(60))
    await asyncio.gather(*burst, return_exceptions=True)

    kept = [n for n in range(60) if n % 3]
    assert await outages(db) == kept + [n + 1000 for n in kept]


async def test_a_writer_cancelled_at_any_point_leaves_nothing_open_or_half_done(db):
    for n in range(1, 60):
        task = asyncio.create_task(add(db, n, -n))
        await asyncio.sleep(n // 10 / 5000)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)

    await add(db, 100)
    assert sum(await outages(db)) == 100


async def test_writers_cancelled_in_the_middle_or_in_the_queue_change_nothing(db):
    running, go_on = await held_write(db, 1)
    queued, last = (asyncio.create_task(add(db, n)) for n in (2, 3))
    await asyncio.sleep(0)

    running.cancel()
    queued.cancel()
    await asyncio.sleep(0.01)
    assert not running.done()  # Until its fate is settled.
    go_on.set()
    await last

    assert (running.cancelled(), await outages(db)) == (True, [3])


async def test_a_writer_ends_when_a_closing_event_loop_cancels_every_task(db):
    others = asyncio.all_tasks()
    writing, go_on = await held_write(db, 1)

    for task in asyncio.all_tasks() - others:
        task.cancel()
    await asyncio.sleep(0.01)
    assert not writing.done()
    go_on.set()
    await asyncio.wait([writing], timeout=10)

    await add(db, 2)
    assert (writing.cancelled(), await outages(db)) == (True, [2])


async def test_readers_see_only_what_is_committed_and_do_not_wait_for_it(db):
    writing, go_on = await held_write(db, 1)
    assert await outages(db) == []
    go_on.set()
    await writing
    assert await outages(db) == [1]


async def test_an_exhausted_iterator_fails_its_own_transaction_and_no_other(db):
    with pytest.raises(RuntimeError, match="StopIteration"):
        await asyncio.wait_for(db.write(lambda session: next(iter([])), 1), 10)

    await add(db, 1)
    assert await outages(db) == [1]


async def test_listeners_hear_of_a_commit_and_not_of_a_rollback(db):
    heard = []
    db.listen("news", heard.append)

    def notify(session, server_id):
        session.notify("news", server_id)
        session.run(ADD_OUTAGE, n=1)

    await db.write(lambda session: notify(session, 5), 5)
    with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
        await db.write(lambda session: notify(session, 6), 6)

    assert heard == [5]
