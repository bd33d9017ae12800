import asyncio
import math

import pytest

from bot.db.lease import Lease
from bot.db.opening import open_database
from bot.runtime import job_runner, jobs, pacer
from bot.runtime.job_runner import JobRunner
from bot.runtime.jobs import JobKey, JobKind, RetryError
from tests.hosting.launcher import until

CHORE, ALARM = JobKind("chore"), JobKind("alarm", is_urgent=True)


class Rig:
    """A runner on a real database, with a clock that the test moves."""

    def __init__(self, database):
        self.database, self.now, self.ran = database, 1000, []
        self.runner = self.new_runner()

    def new_runner(self):
        runner = JobRunner(self.database, lambda: self.now)
        for kind in (CHORE, ALARM):
            runner.handle(kind, self.note)
        return runner

    async def note(self, job):
        self.ran.append(job)

    async def schedule(self, server_id=1, at=1000, kind=CHORE):
        await self.database.write(lambda db: jobs.schedule(db, kind, server_id, at=at), server_id)

    async def run(self, seconds=10, can_reach=lambda server_id: True):
        self.runner.open(can_reach)
        await self.runner.start_due()
        await self.runner.close(seconds)

    async def due_times(self):
        return await self.database.read(lambda db: db.column("SELECT due_at FROM jobs"))


@pytest.fixture
async def rig(location):
    rig = Rig(await open_database(location))
    yield rig
    await rig.runner.close()
    await rig.database.close()


async def test_a_job_runs_once_at_the_earliest_time_asked_for(rig):
    for at in (1300, 1100, 1200):
        await rig.schedule(at=at)
    await rig.run()
    assert rig.ran == []

    rig.now = 1100
    await rig.run()
    assert (len(rig.ran), await rig.due_times()) == (1, [])


@pytest.mark.parametrize("is_renewed", [True, False])
async def test_a_runner_whose_shards_lease_is_overdue_claims_nothing_until_it_is_renewed(
    rig, is_renewed
):
    await rig.schedule()
    rig.runner.open(lambda server_id: True, shard_lease=(lease := Lease(until=0)))
    starting = asyncio.create_task(rig.runner.start_due())
    await asyncio.wait([starting], timeout=0.2)
    assert await rig.due_times() == [1000]

    if is_renewed:
        lease.hold_until(math.inf)
    else:
        lease.lose()
    await starting
    await rig.runner.close(10)
    assert (len(rig.ran), await rig.due_times()) == ((1, []) if is_renewed else (0, [1000]))


async def test_a_lease_that_was_lost_does_not_outlive_its_connection(rig):
    rig.runner.open(lambda server_id: True, shard_lease=(lease := Lease()))
    lease.lose()
    await rig.runner.close()

    await rig.schedule()
    await rig.runner.run_now(CHORE, 1)
    assert len(rig.ran) == 1


async def test_a_job_is_lost_with_the_transaction_that_fails(rig):
    def schedule_and_fail(db):
        jobs.schedule(db, CHORE, 1, at=1000)
        raise KeyError

    with pytest.raises(KeyError):
        await rig.database.write(schedule_and_fail, 1)
    assert await rig.due_times() == []


async def test_a_failing_job_waits_twice_as_long_each_time_up_to_an_hour(rig):
    async def fail(job):
        rig.ran.append(job)
        raise TimeoutError

    rig.runner.handle(CHORE, fail)
    await rig.schedule()
    waits = []
    for _ in range(8):
        await rig.run()
        [due_at] = await rig.due_times()
        waits.append(due_at - rig.now)
        rig.now = due_at

    assert waits == [60, 120, 240, 480, 960, 1920, 3600, 3600]
    assert {(job.first_tried_at, job.was_interrupted) for job in rig.ran} == {(1000, False)}


@pytest.mark.parametrize("fails", [False, True])
async def test_a_request_made_while_the_job_runs_is_kept(rig, fails):
    async def ask_again(job):
        await rig.schedule(at=1020)
        if fails:
            raise RetryError(600)
        return 5000

    rig.runner.handle(CHORE, ask_again)
    await rig.schedule()
    await rig.run()

    assert await rig.due_times() == [1020]


async def test_any_number_of_jobs_that_hang_hold_up_no_other(rig):
    done = asyncio.Event()

    async def hang_unless_last(job):
        if job.key.server_id < 100:
            await asyncio.Event().wait()
        done.set()

    rig.runner.handle(CHORE, hang_unless_last)
    for server_id in range(101):
        await rig.schedule(server_id, at=server_id)
    rig.runner.open(lambda server_id: True)

    await rig.runner.start_due()
    await until(done.is_set)


async def test_a_job_that_hangs_is_stopped_and_retried(rig, monkeypatch):
    monkeypatch.setattr(job_runner, "TIME_LIMIT", 0.01)
    rig.runner.handle(CHORE, lambda job: asyncio.Event().wait())
    await rig.schedule()

    await rig.run()

    assert await rig.due_times() == [1060]


async def test_the_next_runner_takes_up_an_unfinished_job_at_once_and_knows_it(rig):
    rig.runner.handle(CHORE, lambda job: asyncio.Event().wait())
    await rig.schedule()
    await rig.run(seconds=0)

    rig.runner = rig.new_runner()
    await rig.run()

    assert [(job.is_retry, job.was_interrupted) for job in rig.ran] == [(True, True)]


async def test_a_lease_keeps_a_job_from_its_own_runner_until_it_ends(rig):
    await rig.schedule()

    def claim_at(now):
        key = JobKey(1, CHORE.name, 0)
        return rig.database.write(lambda db: jobs.claim(db, key, "me", now, seconds=180), 1)

    assert [bool(await claim_at(now)) for now in (1000, 1179, 1180)] == [True, False, True]


async def test_an_urgent_job_starts_on_its_commit_and_ahead_of_the_others(rig):
    for server_id in (1, 2):
        await rig.schedule(server_id, at=server_id)
    rig.runner.open(lambda server_id: True)

    await rig.schedule(3, kind=ALARM)
    await until(lambda: len(rig.ran) == 3)

    assert [job.key.server_id for job in rig.ran] == [3, 1, 2]


@pytest.mark.parametrize("fails", [False, True])
async def test_an_urgent_job_that_is_asked_for_while_it_runs_starts_again_at_once(rig, fails):
    async def ask_again_once(job):
        rig.ran.append(job)
        if len(rig.ran) == 1:
            await rig.schedule(kind=ALARM)
            await until(lambda: not rig.runner._wakeups)  # The runner has found it running.
            if fails:
                raise TimeoutError

    rig.runner.handle(ALARM, ask_again_once)
    rig.runner.open(lambda server_id: True)
    await rig.schedule(kind=ALARM)

    await until(lambda: len(rig.ran) == 2, seconds=10)
    await rig.runner.close(10)
    assert (len(rig.ran), await rig.due_times()) == (2, [])


async def test_the_jobs_of_a_server_out_of_reach_wait_for_it(rig):
    await rig.schedule()
    await rig.run(can_reach=lambda server_id: False)
    assert (rig.ran, await rig.due_times()) == ([], [1000])

    await rig.run()
    assert [job.attempts for job in rig.ran] == [1]


async def test_urgent_jobs_start_together_and_a_deadline_waits_for_no_turn(rig):
    deadline = JobKind("deadline", is_urgent=True, needs_discord=False)
    rig.runner.handle(deadline, rig.note)
    rig.runner.open(lambda server_id: True, starts_a_second=1 / 3600)

    def schedule_together(db):
        for server_id in range(1, 22):
            jobs.schedule(db, ALARM, server_id, at=rig.now)

    await rig.database.write(schedule_together, *range(1, 22))
    await until(lambda: len(rig.ran) == 21)
    await rig.schedule(22, kind=ALARM)
    await rig.schedule(23, kind=deadline)
    await until(lambda: len(rig.ran) > 21)

    assert [job.key.server_id for job in rig.ran[21:]] == [23]


def test_the_first_turn_is_at_once_on_a_machine_that_has_just_started(monkeypatch):
    monkeypatch.setattr(pacer, "monotonic", lambda: 60)
    hourly = pacer.Pacer(per_second=1 / 3600)

    assert [hourly.book(), hourly.book()] == [0, 3600]
