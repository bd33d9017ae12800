"""Running the jobs that are due, each in a task of its own, so that none waits for another."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from uuid import uuid4

from bot.db.database import RECONNECTED, Database
from bot.db.errors import StorageError
from bot.db.lease import Lease
from bot.db.session import Session, Work
from bot.runtime import jobs
from bot.runtime.clock import MINUTE, Clock, WrongClockError
from bot.runtime.delivery import NotTakenError
from bot.runtime.jobs import URGENT_JOB, Job, JobKey, JobKind, RetryError
from bot.runtime.pacer import Pacer
from bot.runtime.workers import BusyError
from bot.shards import ALL_SHARDS, Shards

log = logging.getLogger(__name__)

TIME_LIMIT = 2 * MINUTE
JOB_LEASE = TIME_LIMIT + MINUTE
# Urgent jobs that are due together start together. A larger batch of others would delay answers.
URGENT_BATCH, USUAL_BATCH = 25, 4
SECONDS_BETWEEN_RECHECKS = 0.05

# Does a job, and returns when it is next due, if ever. It must be safe to run twice.
Handler = Callable[[Job], Awaitable[int | None]]


class JobRunner:
    """Limits how fast jobs start, not how many run, so that slow jobs never block the others.

    `prepare` is called with the server's ID at the start of each job's task.
    """

    def __init__(self, database: Database, clock: Clock, shards: Shards = ALL_SHARDS) -> None:
        self.prepare: Callable[[int], Awaitable[None]] | None = None
        self._shards = shards
        self._database = database
        self._clock = clock
        self._name = uuid4().hex
        self._handlers: dict[str, Handler] = {}
        self._kinds: dict[str, JobKind] = {}
        self._running: dict[JobKey, asyncio.Task[None]] = {}
        self._wakeups: set[asyncio.Task[None]] = set()
        self._claiming = asyncio.Lock()
        self._starting = asyncio.Lock()
        self._should_recheck = False
        self._can_reach: Callable[[int], bool] | None = None
        self._sleep_until: Callable[[int], Awaitable[None]] | None = None
        self._alarm: asyncio.Task[None] | None = None
        self._pacer = Pacer(math.inf)
        self._shard_lease = Lease()
        database.listen(URGENT_JOB, self._on_urgent_job)
        database.listen(RECONNECTED, lambda _: self._wake())

    def handle(self, kind: JobKind, handler: Handler) -> None:
        self._handlers[kind.name] = handler
        self._kinds[kind.name] = kind

    def open(
        self,
        can_reach: Callable[[int], bool],
        starts_a_second: float = math.inf,
        shard_lease: Lease | None = None,
        sleep_until: Callable[[int], Awaitable[None]] | None = None,
    ) -> None:
        """Lets jobs start, for as long as this process holds `shard_lease`.

        A job stays due while its server cannot be reached. With `sleep_until`, an urgent job that
        is due later starts on time, and does not wait for the next call of `start_due`.
        """
        self._can_reach = can_reach
        self._sleep_until = sleep_until
        self._pacer = Pacer(starts_a_second)
        self._shard_lease = shard_lease or Lease()

    async def close(self, seconds: float = 0) -> None:
        """Starts no more jobs, and cancels those that do not finish within `seconds`."""
        self._can_reach = None
        self._set_alarm(None)
        if tasks := [*self._wakeups, *self._running.values()]:
            await asyncio.wait(tasks, timeout=seconds)
        for task in (tasks := [*self._wakeups, *self._running.values()]):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._running.clear()
        self._shard_lease = Lease()  # A lost one would stop `run_now` once the shards are regained.
        self._name = uuid4().hex  # A new name voids the leases of the cancelled jobs.

    async def start_due(self) -> None:
        """Starts every due job, or returns at once if another call is already doing so."""
        self._should_recheck = True
        if self._starting.locked():
            return
        async with self._starting:
            waiting: deque[JobKey] = deque()
            while self._can_reach and (self._should_recheck or waiting):
                if self._should_recheck:
                    self._should_recheck = False
                    waiting = await self._due_in_order()
                    continue
                # A deadline sends nothing, so it takes no turn, and waits for nobody else's.
                kind = self._kinds[waiting[0].kind]
                is_paced = kind.needs_discord or not kind.is_urgent
                if is_paced and self._pacer.backlog > SECONDS_BETWEEN_RECHECKS:
                    await asyncio.sleep(SECONDS_BETWEEN_RECHECKS)
                elif batch := self._next_batch(waiting, self._can_reach):
                    await self._start(batch)
                    if is_paced:
                        turns = [self._pacer.book() for _ in batch]
                        await asyncio.sleep(turns[0])

    async def run_now(self, kind: JobKind, server_id: int, subject: int = 0) -> None:
        """Runs one job out of turn, or waits for it if it is running, until it is no longer due."""
        while tasks := await self._start([JobKey(server_id, kind.name, subject)]):
            await asyncio.wait(tasks)

    def _next_batch(self, waiting: deque[JobKey], can_reach: Callable[[int], bool]) -> list[JobKey]:
        """Takes several jobs of one priority, which then share their commits."""
        keys = [waiting.popleft()]
        kind = self._kinds[keys[0].kind]
        most = URGENT_BATCH if kind.is_urgent else USUAL_BATCH
        while (
            waiting and len(keys) < most and self._priority(waiting[0]) == self._priority(keys[0])
        ):
            keys.append(waiting.popleft())
        reachable = (key for key in keys if not kind.needs_discord or can_reach(key.server_id))
        return [key for key in reachable if key not in self._running]

    async def _due_in_order(self) -> deque[JobKey]:
        urgent = {name for name, kind in self._kinds.items() if kind.is_urgent}

        def read(db: Session) -> tuple[list[JobKey], int | None]:
            now, shards = self._clock(), self._shards
            return jobs.due(db, shards, self._name, now), jobs.next_due(db, shards, urgent, now)

        due, next_at = await self._database.read(read)
        self._set_alarm(next_at)
        return deque(sorted((key for key in due if key.kind in self._kinds), key=self._priority))

    def _priority(self, key: JobKey) -> tuple[bool, bool]:
        """Urgent jobs come first, and then those that need not wait for Discord."""
        kind = self._kinds[key.kind]
        return not kind.is_urgent, kind.needs_discord

    def _set_alarm(self, moment: int | None) -> None:
        async def ring(sleep_until: Callable[[int], Awaitable[None]], moment: int) -> None:
            await sleep_until(moment)
            self._wake()

        if self._alarm:
            self._alarm.cancel()
        if moment and self._sleep_until and self._can_reach:
            self._alarm = asyncio.create_task(ring(self._sleep_until, moment))

    def _on_urgent_job(self, server_id: int) -> None:
        if self._shards.serves(server_id):
            self._wake()

    def _wake(self) -> None:
        async def start_due() -> None:
            with suppress(StorageError, WrongClockError):  # The next minute's tick tries again.
                await self.start_due()

        task = asyncio.create_task(start_due())
        self._wakeups.add(task)
        task.add_done_callback(self._wakeups.discard)

    async def _start(self, keys: list[JobKey]) -> list[asyncio.Task[None]]:
        """Claims and starts jobs. One claim goes at a time, so they cannot swamp a slow disk."""

        def claim(db: Session) -> list[Job | None]:
            return [jobs.claim(db, key, self._name, self._clock(), JOB_LEASE) for key in new]

        async with self._claiming:
            # A process that has lost its shards must not claim its successor's running jobs.
            is_serving = await self._shard_lease.confirm()
            new = [key for key in keys if key not in self._running and key.kind in self._handlers]
            if is_serving and new:
                # A negative owner keeps a claim from waiting for the server's other writes.
                for job in await self._database.write(claim, *{-key.server_id for key in new}):
                    if job:
                        self._running[job.key] = asyncio.create_task(self._run(job))
            return [self._running[key] for key in keys if key in self._running]

    async def _run(self, job: Job) -> None:
        try:
            await self._database.write(await self._attempt(job), job.key.server_id)
        except (StorageError, WrongClockError) as error:  # It is due again when its lease ends.
            log.warning("Could not store the outcome of %s: %s", job.key, error)
        finally:
            del self._running[job.key]
        if self._can_reach and self._kinds[job.key.kind].is_urgent:
            self._wake()  # It may have been asked for again while it ran.

    async def _attempt(self, job: Job) -> Work[None]:
        """Does the job, and returns the transaction that stores how it went."""
        key, wait = job.key, job.back_off
        try:
            async with asyncio.timeout(TIME_LIMIT):
                if self.prepare:
                    await self.prepare(key.server_id)
                next_at = await self._handlers[key.kind](job)
            return lambda db: jobs.finish(db, key, self._name, next_at)
        except RetryError as retry:
            wait = retry.seconds
        except (TimeoutError, NotTakenError, StorageError, BusyError, WrongClockError) as error:
            log.warning("%s will be retried: %r", key, error)
        except Exception:
            log.exception("Failed in %s", key)
        return lambda db: jobs.postpone(db, key, self._name, self._clock() + wait)
