import asyncio
import math
import os
import time
from functools import partial
from time import process_time

import pytest

from bot.runtime import workers as module
from bot.runtime.worker_process import NeedsDataError
from bot.runtime.workers import BusyError, TooMuchWorkError, Workers


def spin(seconds):
    """Workers import `bot` from the project's folder, so they can import this too."""
    began = process_time()
    while process_time() - began < seconds:
        pass
    return os.getpid()


def needs(data=None):
    if data is None:
        raise NeedsDataError
    return data


@pytest.fixture
async def workers(monkeypatch):
    monkeypatch.setattr(module, "QUICK_TURN", 0.05)
    monkeypatch.setattr(module, "MOST_USE_FOR_QUICK_LANE", 0.04)
    monkeypatch.setattr(module, "MOST_USE_TO_WAIT", 0.4)
    monkeypatch.setattr(module, "USE_HALF_LIFE", 1000)
    monkeypatch.setattr(module, "LONGEST_WAIT", 60)
    workers = Workers()
    yield workers
    await workers.close()


async def test_work_runs_in_another_process_without_the_token(workers, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    assert await workers.run(1, os.getpid) != os.getpid()
    assert await workers.run(1, partial(os.getenv, "DISCORD_TOKEN")) is None


async def test_work_is_stopped_at_its_limit_and_the_worker_goes_on(workers):
    slow_lane = await workers.run(1, partial(spin, 0.2))
    with pytest.raises(TooMuchWorkError):
        await workers.run(1, partial(spin, math.inf), seconds=0.1)
    assert await workers.run(1, os.getpid) == slow_lane


async def test_a_server_past_its_share_is_rejected_and_others_are_served(workers):
    flood = [asyncio.create_task(workers.run(1, partial(spin, 0.5))) for _ in range(10)]
    quiet = await workers.run(2, os.getpid)
    modest = await workers.run(3, partial(spin, 0.2))
    outcomes = await asyncio.gather(*flood, return_exceptions=True)

    assert sum(isinstance(outcome, BusyError) for outcome in outcomes) == 9
    assert quiet != modest
    assert modest in outcomes


async def test_nobody_waits_longer_than_the_limit(workers, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_WAIT", 0.001)
    has_the_lane, may_finish = asyncio.Event(), asyncio.Event()

    async def fetch():
        has_the_lane.set()
        await may_finish.wait()
        return "words"

    first = asyncio.create_task(workers.run(1, needs, fetch))
    await has_the_lane.wait()
    with pytest.raises(BusyError):
        await workers.run(2, os.getpid)

    may_finish.set()
    assert await first == "words"
    assert await workers.run(2, partial(int, "7")) == 7


async def test_data_is_sent_when_the_work_asks_for_it(workers):
    async def fetch():
        return "words"

    assert await workers.run(1, needs, fetch) == "words"


async def test_a_fault_quotes_no_value_and_a_dead_worker_is_replaced(workers):
    with pytest.raises(RuntimeError, match="ValueError") as failure:
        await workers.run(1, partial(int, "secret"))
    assert "secret" not in str(failure.value)

    with pytest.raises(RuntimeError, match="status 3"):
        await workers.run(1, partial(os._exit, 3))
    assert await workers.run(1, partial(int, "7")) == 7


async def test_a_long_queue_for_the_slow_lane_refuses_at_once(workers, monkeypatch):
    monkeypatch.setattr(module, "MOST_USE_FOR_QUICK_LANE", 0)
    outcomes = await asyncio.gather(
        *(workers.run(owner, os.getpid) for owner in range(8)), return_exceptions=True
    )
    assert [isinstance(outcome, BusyError) for outcome in outcomes] == [False] * 5 + [True] * 3


async def test_a_caller_who_gives_up_keeps_the_lane_until_the_work_ends(workers, monkeypatch):
    monkeypatch.setattr(module, "LONGEST_WAIT", 0.001)
    abandoned = asyncio.create_task(workers.run(1, partial(time.sleep, 30)))
    await asyncio.sleep(0)
    abandoned.cancel()
    await asyncio.gather(abandoned, return_exceptions=True)

    with pytest.raises(BusyError):
        await workers.run(2, os.getpid)
