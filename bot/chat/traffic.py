"""Every HTTP request to Discord: keeping to the global rate limit, and giving up in time.

It hooks into aiohttp, beneath discord.py, so it also sees the retries that discord.py makes.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from email.utils import mktime_tz, parsedate_tz
from http import HTTPStatus
from time import monotonic
from types import SimpleNamespace

import aiohttp
import discord

from bot.chat.internals import limit_time_of_requests
from bot.runtime.pacer import Pacer

GLOBAL_LIMIT = 50
POSTS_A_SECOND = 48  # Faster than jobs start, so that the queue drains after a delay.
WINDOW = 1.01  # Discord's second, and a little more for timers that fire early.
SECONDS_TO_ARRIVE = 1  # A request that is still unanswered by then is taken to have arrived.
SECONDS_FOR_A_REQUEST = 30
CLOCKS_MAY_DIFFER_BY = 120
# discord.py would sleep through any rate limit. Past this many seconds it raises instead.
LONGEST_RATE_LIMIT = 30

_is_posting = ContextVar("is_posting", default=False)


class Traffic:
    """Each request holds one of 50 slots until a second after it has reached Discord.

    Posts queue for the slots one at a time, so an answer never waits behind more than one.
    """

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(GLOBAL_LIMIT)
        self._pacer = Pacer(POSTS_A_SECOND)
        self._next_post = asyncio.Lock()
        self._backlog = asyncio.Lock()
        self._discords_time_at_zero: float | None = None
        self.hooks = aiohttp.TraceConfig()
        self.hooks.on_request_end.append(self._note_discords_time)
        self.hooks.on_request_start.append(self._take_slot)
        self.hooks.on_request_end.append(self._free_slot_sooner)
        self.hooks.on_request_end.append(_refuse_long_wait)
        self.hooks.on_request_exception.append(_blame_timeout_on_discord)

    def agrees_with(self, now: int) -> bool:
        """Whether Discord's clock, as its last answer gave it, says about the same time."""
        at_zero = self._discords_time_at_zero
        return at_zero is not None and abs(at_zero + monotonic() - now) < CLOCKS_MAY_DIFFER_BY

    def limit_time(self, client: discord.Client) -> None:
        limit_time_of_requests(client, SECONDS_FOR_A_REQUEST)

    async def wait_for_room_to_post(self) -> None:
        """Holds a new post back, so that its time limit does not run out in the queue."""
        async with self._backlog, self._next_post:
            pass

    @contextmanager
    def posting(self) -> Iterator[None]:
        """Marks the current task's requests as ones that nobody is waiting for."""
        token = _is_posting.set(True)
        try:
            yield
        finally:
            _is_posting.reset(token)

    async def _take_slot(
        self, session: object, request: SimpleNamespace, params: aiohttp.TraceRequestStartParams
    ) -> None:
        request.release = None
        if "Authorization" not in params.headers:
            return  # Interactions, downloads and the gateway are outside the limit.
        if _is_posting.get():
            async with self._next_post:
                await self._pacer.wait_for_turn()
                await self._slots.acquire()
        else:
            await self._slots.acquire()
        request.sent_at = monotonic()
        request.release = self._release_in(SECONDS_TO_ARRIVE + WINDOW)

    async def _free_slot_sooner(
        self, session: object, request: SimpleNamespace, params: aiohttp.TraceRequestEndParams
    ) -> None:
        """An answer proves that the request has arrived."""
        if request.release and monotonic() - request.sent_at < SECONDS_TO_ARRIVE:
            request.release.cancel()
            self._release_in(WINDOW)

    async def _note_discords_time(
        self, session: object, request: SimpleNamespace, params: aiohttp.TraceRequestEndParams
    ) -> None:
        if moment := parsedate_tz(params.response.headers.get("Date", "")):
            self._discords_time_at_zero = mktime_tz(moment) - monotonic()

    def _release_in(self, seconds: float) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self._slots.release)


async def _refuse_long_wait(
    session: object, request: SimpleNamespace, params: aiohttp.TraceRequestEndParams
) -> None:
    """discord.py applies its limit on waiting to everything but interactions."""
    response = params.response
    if response.status != HTTPStatus.TOO_MANY_REQUESTS or "Authorization" in params.headers:
        return
    wait = response.headers.get("Retry-After", "")
    if wait.isdecimal() and int(wait) > LONGEST_RATE_LIMIT:
        response.close()
        raise discord.RateLimited(int(wait))


async def _blame_timeout_on_discord(
    session: object, request: SimpleNamespace, params: aiohttp.TraceRequestExceptionParams
) -> None:
    """aiohttp raises a bare TimeoutError, which would be taken for a fault of the bot's own."""
    if type(params.exception) is TimeoutError:
        raise aiohttp.ServerTimeoutError("Discord did not answer in time")
