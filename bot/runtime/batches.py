"""Making a large change in many short transactions, so that other writes get in between.

A change is a generator of small steps. After a kill it begins again from what is left.
"""

from collections.abc import Callable, Iterator
from functools import partial
from time import monotonic

from bot.db.database import Database
from bot.db.session import Session
from bot.runtime.clock import MINUTE
from bot.runtime.job_runner import TIME_LIMIT
from bot.runtime.jobs import RetryError

SECONDS_PER_BATCH = 0.005

# Makes the change from wherever it has got to, and yields wherever it may be committed so far.
Steps = Callable[[Session], Iterator[None]]


def run_batch(steps: Steps, db: Session) -> bool:
    """Takes steps for a few milliseconds, and says whether the change is complete."""
    deadline = monotonic() + SECONDS_PER_BATCH
    return all(monotonic() < deadline for _ in steps(db))


async def in_batches(database: Database, steps: Steps, owner: int, seconds: float) -> bool:
    """Runs batches for up to so many seconds, and says whether the change is complete."""
    deadline = monotonic() + seconds
    while not await database.write(partial(run_batch, steps), owner):
        if monotonic() > deadline:
            return False
    return True


async def finish_in_batches(database: Database, steps: Steps, owner: int) -> None:
    """The body of a batched job. One that needs longer than a job has goes on in the next round."""
    if not await in_batches(database, steps, owner, TIME_LIMIT - MINUTE / 4):
        raise RetryError(0)
