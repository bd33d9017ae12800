"""Every HTTP request to Discord: keeping to the global rate limit, and giving up in time.

It is an aiohttp middleware, beneath discord.py, so it also sees the retries that discord.py makes.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from http import HTTPStatus
from time import monotonic

import aiohttp
import discord

from bot.chat.internals import guard_requests
from bot.runtime.pacer import Pacer

GLOBAL_LIMIT = 50
REQUESTS_TO_LOG_IN = 2
POSTS_A_SECOND = 48  # Faster than jobs start, so that the queue drains after a delay.
WINDOW = 1.01  # Discord's second, and a little more for timers that fire early.
SECONDS_TO_ARRIVE = 1  # A request that is still unanswered by then is taken to have arrived.
SECONDS_FOR_A_REQUEST = 30
# discord.py would sleep through any rate limit. Past this many seconds it raises instead.
LONGEST_RATE_LIMIT = 30

_is_posting = ContextVar("is_posting", default=False)


class Traffic:
    """Each request holds one of 50 slots until a second after it has reached Discord.

    Posts queue for the slots one at a time, so an answer never waits behind more than one.
    A process has the same `share` of the slots as of the shards, so it need not ask the others.
    """

    def __init__(self, share: float) -> None:
        allowed = GLOBAL_LIMIT * share
        slots = max(1, int(allowed))
        self.share = min(slots, allowed) / GLOBAL_LIMIT
        self._slots = asyncio.Semaphore(slots)
        self._window = WINDOW / min(1, allowed)  # A share under one slot holds it for longer.
        self._pacer = Pacer(POSTS_A_SECOND * self.share)
        self._next_post = asyncio.Lock()
        self._backlog = asyncio.Lock()

    def watch(self, client: discord.Client) -> None:
        guard_requests(client, self._send, SECONDS_FOR_A_REQUEST)

    async def count_login(self) -> None:
        """Counts the requests that discord.py makes before there is a session to watch."""
        for _ in range(REQUESTS_TO_LOG_IN):
            await self._slots.acquire()
            self._release_in(self._window)

    async def wait_for_room_to_post(self) -> None:
        """Waits for the queue to empty, so that a new post does not time out in it."""
        async with self._backlog, self._next_post:
            pass

    @contextmanager
    def posting(self) -> Iterator[None]:
        """Gives the current task's requests a lower priority than answers to users."""
        token = _is_posting.set(True)
        try:
            yield
        finally:
            _is_posting.reset(token)

    async def _send(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        if "Authorization" in request.headers:
            return await self._send_within_limit(request, send)
        response = await send(request)  # Interactions, downloads and the gateway have no limit.
        _refuse_long_wait(response)
        return response

    async def _send_within_limit(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        await self._take_slot()
        sent_at, release = monotonic(), self._release_in(SECONDS_TO_ARRIVE + self._window)
        response = await send(request)
        if monotonic() - sent_at < SECONDS_TO_ARRIVE:  # An answer proves that it has arrived.
            release.cancel()
            self._release_in(self._window)
        _refuse_second_thread(request, response)
        return response

    async def _take_slot(self) -> None:
        if _is_posting.get():
            async with self._next_post:
                await self._pacer.wait_for_turn()
                await self._slots.acquire()
        else:
            await self._slots.acquire()

    def _release_in(self, seconds: float) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self._slots.release)


def _refuse_long_wait(response: aiohttp.ClientResponse) -> None:
    """Applies `LONGEST_RATE_LIMIT` to interactions, which discord.py exempts from it."""
    if response.status != HTTPStatus.TOO_MANY_REQUESTS:
        return
    wait = response.headers.get("Retry-After", "")
    if wait.isdecimal() and int(wait) > LONGEST_RATE_LIMIT:
        response.close()
        raise discord.RateLimited(int(wait))


def _refuse_second_thread(request: aiohttp.ClientRequest, response: aiohttp.ClientResponse) -> None:
    """discord.py repeats a request after a server error, and a new thread takes no nonce."""
    makes_thread = request.method == "POST" and request.url.name == "threads"
    if makes_thread and response.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        response.raise_for_status()
