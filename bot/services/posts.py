"""The daily post: once per server per day. The database is the schedule."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.core.game import Daily
from bot.db.database import Database
from bot.db.errors import StorageError
from bot.db.session import Session
from bot.runtime.clock import HOUR, Clock
from bot.services.cards import Card, card_of
from bot.services.delivery import RETRY_AFTER, DeletedError, RefusedError, for_each
from bot.services.series import Series
from bot.services.snapshots import Snapshots
from bot.storage import days, posts, servers, uptime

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
        self, database: Database, series: Series, snapshots: Snapshots, clock: Clock
    ) -> None:
        self._snapshots = snapshots
        self._database = database
        self._series = series
        self._clock = clock
        # `setup` and the schedule may reach the same server at once.
        self._turns: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def note_alive(self) -> None:
        await self._database.write(lambda db: uptime.beat(db, self._clock()))

    async def post_due(self, deliver: Deliver, can_reach: Callable[[int], bool]) -> None:
        """Today's puzzle, wherever it is owed. Days that were missed stay unposted."""
        due = await self._database.read(lambda db: posts.due_servers(db, self._clock()))
        await for_each(
            filter(can_reach, due),
            lambda server_id: self._post(server_id, deliver, once_per_channel=False),
            "a server's daily post",
        )

    async def refresh_due(self, revise: Revise) -> None:
        """Edits the posts whose count has changed, or whose recap has become final."""
        now = self._clock()
        retry_at = now + RETRY_AFTER
        stale = await self._database.write(lambda db: posts.claim_stale(db, now, retry_at))

        async def refresh(message: posts.PostedMessage) -> None:
            post = await self._as_posted(message)
            try:
                await revise(post, message.message_id)
            except RefusedError as refusal:
                # A permission may come back, and is worth waiting for until the puzzle closes.
                if now < post.card.daily.day.closes_at and not isinstance(refusal, DeletedError):
                    return
            await self._database.write(lambda db: _refreshed(db, message, retry_at, post.card))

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
        earlier = await self._database.read(lambda db: _in_chosen_channel(db, daily))
        if earlier is None:
            return
        try:
            await revise(await self._as_posted(earlier), earlier.message_id)
        except DeletedError:
            await self._database.write(lambda db: posts.forget(db, earlier))
        except RefusedError:
            pass  # The answer to `setup` names the obstacle.

    async def _as_posted(self, message: posts.PostedMessage) -> Post:
        server_id = message.server_id
        daily, settings = await self._database.read(
            lambda db: (days.daily(db, server_id, message.number), servers.settings(db, server_id))
        )
        assert daily
        card = await card_of(self._database, self._snapshots, daily, self._clock())
        return Post(card, message.channel_id, settings.role_id)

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
                    await self._database.write(lambda db: _posted(db, post, message_id))
                return Outcome.POSTED
            return Outcome.FAILED

    async def _owed(self, server_id: int, once_per_channel: bool) -> Post | None:
        daily = await self._series.today(server_id)
        post = await self._database.write(
            lambda db: _claim(db, daily, once_per_channel, self._clock())
        )
        if post is None:
            return None
        card = await card_of(self._database, self._snapshots, post.card.daily, self._clock())
        return replace(post, card=card)

    async def _failed(self, post: Post, problem: str, retry: bool) -> None:
        def plan_again(db: Session) -> None:
            daily = _as_it_stands(db, post.card.daily)
            server_id, ends_at = daily.server_id, daily.day.ends_at
            if not (retry or post.is_in_doubt):
                posts.end_sending(db, server_id)
            if servers.settings(db, server_id).channel_id != post.channel_id:
                return  # The new channel is due a try of its own.
            _, failures = posts.last_attempt(db, server_id)
            wait = min(FIRST_RETRY_AFTER * 2**failures, LONGEST_WAIT_TO_RETRY)
            at = min(self._clock() + wait, ends_at) if retry else ends_at
            posts.plan_next(db, server_id, at, problem, failures + 1 if retry else 0)

        await self._database.write(plan_again)


def _claim(db: Session, daily: Daily, once_per_channel: bool, now: int) -> Post | None:
    """Notes that a post is being sent, if one is owed. Its card is still to be filled in."""
    server_id, daily = daily.server_id, _as_it_stands(db, daily)
    settings = servers.settings(db, server_id)
    if settings.channel_id is None or not settings.posting:
        return None
    posted_in = posts.messages(db, server_id, daily.day.number)
    _, failures = posts.last_attempt(db, server_id)
    is_owed_here = once_per_channel or failures > 0  # A retry finishes what `setup` began.
    if settings.channel_id in posted_in or (posted_in and not is_owed_here):
        posts.plan_next(db, server_id, at=daily.day.ends_at)
        return None
    sending = posts.begin_sending(db, server_id, now)
    return Post(Card(daily), settings.channel_id, settings.role_id, *sending)


def _posted(db: Session, post: Post, message_id: int) -> None:
    daily = _as_it_stands(db, post.card.daily)
    message = posts.PostedMessage(daily.server_id, daily.day.number, post.channel_id, message_id)
    posts.record(db, message, refresh_at=post.card.final_at)
    posts.end_sending(db, daily.server_id)
    posts.plan_next(db, daily.server_id, at=daily.day.ends_at)


def _refreshed(db: Session, message: posts.PostedMessage, retry_at: int, card: Card) -> None:
    posts.release(db, message, retry_at)
    if card.final_at:
        posts.refresh_by(db, message.server_id, message.number, card.final_at)


def _in_chosen_channel(db: Session, daily: Daily) -> posts.PostedMessage | None:
    channel_id = servers.settings(db, daily.server_id).channel_id or 0
    return posts.messages(db, daily.server_id, daily.day.number).get(channel_id)


def _as_it_stands(db: Session, daily: Daily) -> Daily:
    """An admin may have moved the day's end meanwhile."""
    return days.daily(db, daily.server_id, daily.day.number) or daily
