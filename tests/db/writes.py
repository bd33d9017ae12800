"""Small writes for the tests of both databases."""

import asyncio
import threading

ADD_OUTAGE = "INSERT INTO outages (began_at, ended_at) VALUES (:n, :n)"


def add(db, *numbers):
    return db.write(lambda session: session.run_each(ADD_OUTAGE, [{"n": n} for n in numbers]), 1)


def outages(db):
    return db.read(lambda session: session.column("SELECT began_at FROM outages ORDER BY 1"))


async def held_write(db, n, owner=1):
    """A task in the middle of a transaction, and the event that lets it go on."""
    begun, go_on = threading.Event(), threading.Event()

    def work(session):
        session.run(ADD_OUTAGE, n=n)
        begun.set()
        go_on.wait(10)

    task = asyncio.create_task(db.write(work, owner))
    await asyncio.to_thread(begun.wait, 10)
    return task, go_on
