"""What holds on SQLite and on PostgreSQL alike."""

import asyncio
import sqlite3

import psycopg
import pytest

from tests.db.writes import ADD_OUTAGE, add, held_write, outages


async def test_in_a_burst_a_failed_transaction_takes_no_other_with_it(database):
    burst = (add(database, n, n if n % 3 == 0 else n + 1000) for n in range(60))
    await asyncio.gather(*burst, return_exceptions=True)

    kept = [n for n in range(60) if n % 3]
    assert await outages(database) == kept + [n + 1000 for n in kept]


async def test_a_writer_cancelled_at_any_point_leaves_nothing_open_or_half_done(database):
    for n in range(1, 60):
        task = asyncio.create_task(add(database, n, -n))
        await asyncio.sleep(n // 10 / 5000)
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)

    await add(database, 100)
    assert sum(await outages(database)) == 100


async def test_writers_cancelled_in_the_middle_or_in_the_queue_change_nothing(database):
    running, go_on = await held_write(database, 1)
    queued, last = (asyncio.create_task(add(database, n)) for n in (2, 3))
    await asyncio.sleep(0)

    running.cancel()
    queued.cancel()
    await asyncio.sleep(0.01)
    assert not running.done()  # Until its fate is settled.
    go_on.set()
    await last

    assert (running.cancelled(), await outages(database)) == (True, [3])


async def test_a_writer_ends_when_a_closing_event_loop_cancels_every_task(database):
    others = asyncio.all_tasks()
    writing, go_on = await held_write(database, 1)

    for task in asyncio.all_tasks() - others:
        task.cancel()
    await asyncio.sleep(0.01)
    assert not writing.done()
    go_on.set()
    await asyncio.wait([writing], timeout=10)

    await add(database, 2)
    assert (writing.cancelled(), await outages(database)) == (True, [2])


async def test_readers_see_only_what_is_committed_and_do_not_wait_for_it(database):
    writing, go_on = await held_write(database, 1)
    assert await outages(database) == []
    go_on.set()
    await writing
    assert await outages(database) == [1]


async def test_an_exhausted_iterator_fails_its_own_transaction_and_no_other(database):
    with pytest.raises(RuntimeError, match="StopIteration"):
        await asyncio.wait_for(database.write(lambda session: next(iter([])), 1), 10)

    await add(database, 1)
    assert await outages(database) == [1]


async def test_listeners_hear_of_a_commit_and_not_of_a_rollback(database):
    heard = []
    database.listen("news", heard.append)

    def notify(session, server_id):
        session.notify("news", server_id)
        session.run(ADD_OUTAGE, n=1)

    await database.write(lambda session: notify(session, 5), 5)
    with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
        await database.write(lambda session: notify(session, 6), 6)

    assert heard == [5]
