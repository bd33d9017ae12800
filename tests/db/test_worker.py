"""Fails when aiosqlite changes the private API that bot/db/sqlite/worker.py relies on."""

import sqlite3
import threading

from bot.db.sqlite.worker import Worker


async def test_work_runs_in_the_thread_and_on_the_connection_that_aiosqlite_uses():
    async with Worker(lambda: sqlite3.connect(":memory:", isolation_level=None), 1) as worker:
        await worker.create_function("thread", 0, threading.get_ident)
        [(its_thread,)] = await worker.execute_fetchall("SELECT thread()")

        seen = await worker.perform(
            lambda db: (threading.get_ident(), *db.execute("SELECT thread()").fetchone())
        )

    assert seen == (its_thread, its_thread)
    assert its_thread != threading.get_ident()
