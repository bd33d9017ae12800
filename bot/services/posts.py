"""The daily post: once per server per day. The database is the schedule."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from bot.core.calendar import HOUR, Clock
from bot.services.cards import Card, card_of
from bot.services.delivery import RETRY_AFTER, DeletedError, RefusedError, for_each
from bot.services.series import Series
from bot.services.vocabularies import Vocabularies
from bot.storage import days, posts, servers, uptime
from bot.storage.database import Database
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

FIRST_RETRY_AFTER = 60
LONGEST_WAIT_TO_RETRY = HOUR


@dataclass(frozen=True, slots=True)
class Post:
    """`sending_since` is the same for every attempt. `is_in_doubt` if one may have got through."""

    card: Card
    channel_id: int
    role_id: int | None
    sending_since: int = 0
    is_in_doubt: bool = False


# Sends the post and returns its message's ID.
Deliver = Callable[[Post], Awaitable[int]]
# Rewrites the message with this ID.
Revise = Callable[[Post, int], Awaitable[None]]


class Outcome(Enum):
    POSTED = auto()
    NOT_NEEDED = auto()
    FAILED = auto()


class PostService:
    def __init__(
        self, database: Database, series: Series, vocabularies: Vocabularies, clock: Clock
    ) -> None:
        self._vocabularies = vocabularies
        self._database = database
        self._series = series
        self._clock = clock
        # `setup` and the schedule may reach the same server at once.
        self._turns: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def note_alive(self) -> None:
        async with self._database.write() as db:
            await uptime.beat(db, self._clock())

    async def post_due(self, deliver: Deliver, can_reach: Callable[[int], bool]) -> None:
        """Today's puzzle, wherever it is owed. Days that were missed stay unposted."""
        async with self._database.read() as db:
            due = await posts.due_servers(db, self._clock())
        await for_each(
            filter(can_reach, due),
            lambda server_id: self._post(server_id, deliver, once_per_channel=False),
            "a server's daily post",
        )

    async def refresh_due(self, revise: Revise) -> None:
        """Edits the posts whose count has changed, or whose recap has become final."""
        now = self._clock()
        retry_at = now + RETRY_AFTER
        async with self._database.write() as db:
            stale = await posts.claim_stale(db, now, retry_at)

        async def refresh(message: posts.PostedMessage) -> None:
            post = await self._as_posted(message)
            try:
                await revise(post, message.message_id)
            except RefusedError as refusal:
                # A permission may come back, and is worth waiting for until the puzzle closes.
                if now < post.card.daily.day.closes_at and not isinstance(refusal, DeletedError):
                    return
            async with self._database.write() as db:
                await posts.release(db, message, retry_at)
                if final_at := post.card.final_at:
                    await posts.refresh_by(db, message.server_id, message.number, final_at)

        await for_each(stale, refresh, "an edit of a daily post")

    async def post_now(self, server_id: int, deliver: Deliver, revise: Revise) -> Outcome:
        """Today's puzzle, unless the server's channel has it already."""
        try:
            await self._forget_if_deleted(server_id, revise)
            return await self._post(server_id, deliver, once_per_channel=True)
        except StorageError as error:
            log.warning("The daily post in server %d must wait: %s", server_id, error)
            return Outcome.FAILED

    async def _forget_if_deleted(self, server_id: int, revise: Revise) -> None:
        """Editing today's post shows whether it is still there."""
        daily = await self._series.today(server_id)
        async with self._database.read() as db:
            channel_id = (await servers.settings(db, server_id)).channel_id or 0
            earlier = (await posts.messages(db, server_id, daily.day.number)).get(channel_id)
        if earlier is None:
            return
        try:
            await revise(await self._as_posted(earlier), earlier.message_id)
        except DeletedError:
            async with self._database.write() as db:
                await posts.forget(db, earlier)
        except RefusedError:
            pass  # The answer to `setup` names the obstacle.

    async def _as_posted(self, message: posts.PostedMessage) -> Post:
        async with self._database.read() as db:
            daily = await days.daily(db, message.server_id, message.number)
            role_id = (await servers.settings(db, message.server_id)).role_id
        assert daily
        card = await card_of(self._database, self._vocabularies, daily, self._clock())
        return Post(card, message.channel_id, role_id)

    async def _post(self, server_id: int, deliver: Deliver, once_per_channel: bool) -> Outcome:
        async with self._turns[server_id]:
            post = await self._owed(server_id, once_per_channel)
            if post is None:
                return Outcome.NOT_NEEDED
            try:
                message_id = await deliver(post)
            except RefusedError as refusal:
                log.warning("No daily post in server %d: %s", server_id, refusal)
                await self._failed(post, str(refusal), retry=False)
            except Exception as error:
                log.warning("The daily post in server %d will be retried: %r", server_id, error)
                await self._failed(post, "Discord did not take it. I will try again.", retry=True)
            else:
                with suppress(StorageError):  # The next try will find it, and record it then.
                    await self._posted(post, message_id)
                return Outcome.POSTED
            return Outcome.FAILED

    async def _owed(self, server_id: int, once_per_channel: bool) -> Post | None:
        daily = await self._series.today(server_id)
        async with self._database.write() as db:
            settings = await servers.settings(db, server_id)
            if settings.channel_id is None or not settings.posting:
                return None
            daily = await days.daily(db, server_id, daily.day.number) or daily  # Its end may move.
            posted_in = await posts.messages(db, server_id, daily.day.number)
            _, failures = await posts.last_attempt(db, server_id)
            is_owed_here = once_per_channel or failures > 0  # A retry finishes what `setup` began.
            if settings.channel_id in posted_in or (posted_in and not is_owed_here):
                await posts.plan_next(db, server_id, at=daily.day.ends_at)
                return None
            sending = await posts.begin_sending(db, server_id, self._clock())
        card = await card_of(self._database, self._vocabularies, daily, self._clock())
        return Post(card, settings.channel_id, settings.role_id, *sending)

    async def _posted(self, post: Post, message_id: int) -> None:
        server_id, number = post.card.daily.server_id, post.card.daily.day.number
        async with self._database.write() as db:
            message = posts.PostedMessage(server_id, number, post.channel_id, message_id)
            await posts.record(db, message, refresh_at=post.card.final_at)
            await posts.end_sending(db, server_id)
            # Read again: an admin may have moved the day's end during the send.
            daily = await days.daily(db, server_id, number) or post.card.daily
            await posts.plan_next(db, server_id, at=daily.day.ends_at)

    async def _failed(self, post: Post, problem: str, retry: bool) -> None:
        server_id = post.card.daily.server_id
        async with self._database.write() as db:
            if not (retry or post.is_in_doubt):
                await posts.end_sending(db, server_id)
            if (await servers.settings(db, server_id)).channel_id != post.channel_id:
                return  # The new channel is due a try of its own.
            daily = await days.daily(db, server_id, post.card.daily.day.number) or post.card.daily
            _, failures = await posts.last_attempt(db, server_id)
            wait = min(FIRST_RETRY_AFTER * 2**failures, LONGEST_WAIT_TO_RETRY)
            at = min(self._clock() + wait, daily.day.ends_at) if retry else daily.day.ends_at
            await posts.plan_next(db, server_id, at, problem, failures + 1 if retry else 0)
