"""Costly work, done in other processes and shared out by server.

In a thread it would hold the interpreter that answers everyone, and could not be stopped. Work
first gets a short turn in the quick lane. If that is not enough, it starts again in the slow one,
where the server that has used the least goes first.
"""

import asyncio
import math
import os
import pickle
import subprocess
import sys
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TypeVar, cast

from cachetools import TTLCache

from bot.errors import InputError
from bot.runtime.worker_process import NeedsDataError, OutOfTime

T = TypeVar("T")

# These are seconds of CPU. A server's use of it halves every USE_HALF_LIFE seconds.
QUICK_TURN = 0.25
SLOW_TURN = 5
MOST_USE_FOR_QUICK_LANE = 1
MOST_USE_TO_WAIT = 3
USE_HALF_LIFE = 10
LONGEST_WAIT = 90  # This is seconds on the clock, and outlasts the longest turn.
MOST_AHEAD_IN_SLOW_LANE = 4


class BusyError(Exception):
    """The work was not begun, since others are ahead of it. It may be tried again."""


class TooMuchWorkError(InputError):
    """The work was stopped at its limit."""


def start_python(code: str) -> subprocess.Popen[bytes]:
    """Starts a child that can import `bot`, has none of its secrets, and talks through pipes."""
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("DISCORD_", "WORDLADDER_"))
    }
    # Each of numpy's threads would reserve memory.
    environment |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    return subprocess.Popen(
        [sys.executable, "-c", code],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment,
        cwd=Path(__file__).parents[2],
    )


class _Lane:
    """One worker process, started on first use, and those who wait for it."""

    def __init__(self) -> None:
        self.is_taken = False
        self.waiting: dict[asyncio.Future[bool], Hashable] = {}
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = ThreadPoolExecutor(1)
        self._is_closed = False

    async def call(self, work: Callable[[], object], seconds: float) -> tuple[object, float]:
        """Returns what the work returned or raised, and the CPU time that it took."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, self._exchange, work, seconds)

    async def close(self) -> None:
        self._is_closed = True
        if process := self._process:
            process.kill()
            await asyncio.get_running_loop().run_in_executor(self._thread, self._reap)
        self._thread.shutdown(wait=False)

    def _exchange(self, work: Callable[[], object], seconds: float) -> tuple[object, float]:
        request = pickle.dumps((work, seconds))
        while not self._is_closed:
            self._process = self._process or start_python(
                "from bot.runtime.worker_process import serve; serve()"
            )
            requests, answers = self._process.stdin, self._process.stdout
            assert requests
            assert answers
            try:
                requests.write(request)
                requests.flush()
                return cast(tuple[object, float], pickle.load(answers))
            except (OSError, EOFError, pickle.UnpicklingError):
                # With status 0 it had only ended for want of work.
                if (status := self._reap()) and not self._is_closed:
                    raise RuntimeError(f"A worker ended with status {status}") from None
        raise BusyError

    def _reap(self) -> int:
        process, self._process = self._process, None
        if process is None:
            return 0
        with suppress(OSError):  # It closes the pipes, which may be broken.
            process.communicate()
        return process.wait()


class Workers:
    def __init__(self) -> None:
        self._quick, self._slow = _Lane(), _Lane()
        self._uses: TTLCache[Hashable, tuple[float, float]] = TTLCache(10_000, 10 * USE_HALF_LIFE)

    async def run(
        self,
        owner: Hashable,
        work: Callable[..., T],
        fetch: Callable[[], Awaitable[object]] | None = None,
        seconds: float | None = None,
    ) -> T:
        """Runs `work` in a worker, and charges it to `owner`, which is usually a server's ID.

        `work` and its outcome are pickled. If it raises NeedsDataError, it is called again with
        what `fetch` returns. It may take so many `seconds` of CPU, or else SLOW_TURN.
        """
        for lane, limit in [(self._quick, QUICK_TURN), (self._slow, seconds or SLOW_TURN)]:
            if not await self._take(lane, owner):
                continue
            # The process goes on though its caller gives up, so the turn must too.
            turn = asyncio.create_task(self._turn(lane, owner, work, fetch, limit))
            outcome = await asyncio.shield(turn)
            if isinstance(outcome, Exception):
                raise outcome
            if not isinstance(outcome, OutOfTime):
                return cast(T, outcome)
            if lane is self._slow:
                raise TooMuchWorkError
        raise BusyError

    async def close(self) -> None:
        await asyncio.gather(self._quick.close(), self._slow.close())

    async def _turn(
        self,
        lane: _Lane,
        owner: Hashable,
        work: Callable[..., object],
        fetch: Callable[[], Awaitable[object]] | None,
        limit: float,
    ) -> object:
        """Returns what the work returned or raised, and hands the lane on."""

        async def call(work: Callable[[], object]) -> object:
            outcome, seconds = await lane.call(work, limit)
            self._uses[owner] = self._use_by(owner) + seconds, monotonic()
            return outcome

        try:
            outcome = await call(work)
            if fetch and isinstance(outcome, NeedsDataError):
                return await call(partial(work, await fetch()))
            return outcome
        except Exception as error:
            return error
        finally:
            self._pass_on(lane)

    def _use_by(self, owner: Hashable) -> float:
        seconds, noted_at = self._uses.get(owner, (0, 0))
        return seconds * math.pow(0.5, (monotonic() - noted_at) / USE_HALF_LIFE)

    def _is_within_share(self, lane: _Lane, owner: Hashable) -> bool:
        most = MOST_USE_FOR_QUICK_LANE if lane is self._quick else MOST_USE_TO_WAIT
        return self._use_by(owner) < most

    async def _take(self, lane: _Lane, owner: Hashable) -> bool:
        """Waits for the lane, and says whether it was given. A free slow lane is anyone's."""
        is_within_share = self._is_within_share(lane, owner)
        if not lane.is_taken and (is_within_share or lane is self._slow):
            lane.is_taken = True
            return True
        if not is_within_share:
            return False
        if lane is self._slow and self._count_ahead(lane, owner) >= MOST_AHEAD_IN_SLOW_LANE:
            return False
        return await self._wait_for_turn(lane, owner)

    def _count_ahead(self, lane: _Lane, owner: Hashable) -> int:
        others = set(lane.waiting.values()) - {owner}
        return sum(self._use_by(other) <= self._use_by(owner) for other in others)

    async def _wait_for_turn(self, lane: _Lane, owner: Hashable) -> bool:
        turn: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        lane.waiting[turn] = owner
        try:
            await asyncio.wait([turn], timeout=LONGEST_WAIT)
        except asyncio.CancelledError:
            if turn.done() and turn.result():
                self._pass_on(lane)
            raise
        finally:
            lane.waiting.pop(turn, None)
        if not turn.done():
            raise BusyError
        return turn.result()

    def _pass_on(self, lane: _Lane) -> None:
        """Gives the lane to whoever has used the least, and turns away those over their share."""
        lane.is_taken = False
        for turn, owner in sorted(lane.waiting.items(), key=lambda each: self._use_by(each[1])):
            if not self._is_within_share(lane, owner):
                turn.set_result(False)
                del lane.waiting[turn]
            elif not lane.is_taken:
                lane.is_taken = True
                turn.set_result(True)
                del lane.waiting[turn]
