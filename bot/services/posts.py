"""The daily post: once per server per day. The database is the schedule."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.core.calendar import HOUR, Clock
from bot.core.game import Daily
from bot.services.series import Series
from bot.storage import days, posts, servers, uptime
from bot.storage.database import Database

log = logging.getLogger(__name__)

POSTS_AT_ONCE = 10
FIRST_RETRY_AFTER = 60
LONGEST_WAIT_TO_RETRY = HOUR


@dataclass(frozen=True, slots=True)
class Post:
    daily: Daily
    channel_id: int
    role_id: int | None


class PostRefusedError(Exception):
    """Trying again will not help until an admin acts. The message tells them what is wrong."""


# Sends the post and returns its message's ID.
Deliver = Callable[[Post], Awaitable[int]]


class Outcome(Enum):
    POSTED = auto()
    NOT_NEEDED = auto()
    FAILED = auto()


class PostService:
    def __init__(self, database: Database, series: Series, clock: Clock) -> None:
        self._database = database
        self._series = series
        self._clock = clock
        # `setup` and the schedule may reach the same server at once.
        self._turns: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def note_alive(self) -> None:
        async with self._database.write() as db:
            await uptime.beat(db, self._clock())

    async def post_due(self, deliver: Deliver) -> None:
        """Today's puzzle, wherever it is owed. Days that were missed stay unposted."""
        async with self._database.read() as db:
            waiting = iter(await posts.due_servers(db, self._clock()))

        async def work() -> None:
            for server_id in waiting:
                try:
                    await self._post(server_id, deliver, once_per_channel=False)
                except Exception:
                    log.exception("Failed in the daily post (server %d)", server_id)

        await asyncio.gather(*(work() for _ in range(POSTS_AT_ONCE)))

    async def post_now(self, server_id: int, deliver: Deliver) -> Outcome:
        """Today's puzzle, unless the server's channel has it already."""
        return await self._post(server_id, deliver, once_per_channel=True)

    async def _post(self, server_id: int, deliver: Deliver, once_per_channel: bool) -> Outcome:
        async with self._turns[server_id]:
            post = await self._owed(server_id, once_per_channel)
            if post is None:
                return Outcome.NOT_NEEDED
            try:
                message_id = await deliver(post)
            except PostRefusedError as refusal:
                log.warning("No daily post in server %d: %s", server_id, refusal)
                await self._failed(post, str(refusal), retry=False)
            except Exception as error:
                log.warning("The daily post in server %d will be retried: %r", server_id, error)
                await self._failed(post, "Discord did not take it. I will try again.", retry=True)
            else:
                await self._posted(post, message_id)
                return Outcome.POSTED
            return Outcome.FAILED

    async def _owed(self, server_id: int, once_per_channel: bool) -> Post | None:
        async with self._database.write() as db:
            settings = await servers.settings(db, server_id)
            if settings.channel_id is None or not settings.posting:
                return None
            daily = await self._series.today(db, server_id, self._clock())
            posted_in = await posts.channels(db, server_id, daily.day.number)
            if settings.channel_id in posted_in or (posted_in and not once_per_channel):
                await posts.plan_next(db, server_id, at=daily.day.ends_at)
                return None
            return Post(daily, settings.channel_id, settings.role_id)

    async def _posted(self, post: Post, message_id: int) -> None:
        server_id, number = post.daily.server_id, post.daily.day.number
        async with self._database.write() as db:
            await posts.record(db, server_id, number, post.channel_id, message_id)
            # Read again: an admin may have moved the day's end during the send.
            daily = await days.daily(db, server_id, number) or post.daily
            await posts.plan_next(db, server_id, at=daily.day.ends_at)

    async def _failed(self, post: Post, problem: str, retry: bool) -> None:
        server_id = post.daily.server_id
        async with self._database.write() as db:
            if (await servers.settings(db, server_id)).channel_id != post.channel_id:
                return  # The new channel is due a try of its own.
            daily = await days.daily(db, server_id, post.daily.day.number) or post.daily
            _, failures = await posts.last_attempt(db, server_id)
            wait = min(FIRST_RETRY_AFTER * 2**failures, LONGEST_WAIT_TO_RETRY)
            at = min(self._clock() + wait, daily.day.ends_at) if retry else daily.day.ends_at
            await posts.plan_next(db, server_id, at, problem, failures + 1 if retry else 0)
