"""The jobs that send the daily post, once per server per day, and edit it."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto

from bot.db.errors import StorageError
from bot.db.session import Session
from bot.features.play.rules.game import Daily
from bot.features.play.service.puzzles import PuzzleService
from bot.features.play.store import dailies
from bot.features.posts import store
from bot.features.posts.rules import PINGED_ROLE, POST_CHANNEL, POSTING, PUBLISHING, Card
from bot.features.posts.service.cards import CardService
from bot.features.servers.rules.members import Admin
from bot.features.servers.rules.settings import Changes
from bot.features.servers.service.settings import Overview, SettingsService
from bot.features.servers.store import servers
from bot.runtime import jobs
from bot.runtime.clock import MINUTE
from bot.runtime.context import Runtime
from bot.runtime.delivery import Problem, RefusedError
from bot.runtime.jobs import Job, RetryError

log = logging.getLogger(__name__)

WAIT_FOR_A_PERMISSION = 15 * MINUTE


@dataclass(frozen=True, slots=True)
class Post:
    card: Card
    channel_id: int


# Sends the post, unless an earlier attempt at the job did, and returns its message's ID.
SendPost = Callable[[Post, Job], Awaitable[int]]
# Rewrites the message with this ID.
EditPost = Callable[[Post, int], Awaitable[None]]
Publish = Callable[[store.PostedMessage], Awaitable[None]]
# Tells the role with this ID of the post, unless an earlier attempt at the job did.
Ping = Callable[[store.PostedMessage, Daily, int, Job], Awaitable[None]]


class Outcome(Enum):
    POSTED = auto()
    NOT_NEEDED = auto()
    FAILED = auto()


class PostService:
    def __init__(
        self,
        runtime: Runtime,
        settings: SettingsService,
        puzzles: PuzzleService,
        cards: CardService,
    ) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._jobs = runtime.jobs
        self._settings = settings
        self._puzzles = puzzles
        self._cards = cards

    async def send(self, send_post: SendPost, job: Job) -> int | None:
        """The job that posts today's puzzle if it has not been posted. It skips missed days."""
        server_id = job.key.server_id
        settings = await self._settings.of(server_id)
        if not settings[POSTING] or (channel_id := settings[POST_CHANNEL]) is None:
            return None
        daily = await self._puzzles.today(server_id)
        if not await self._database.read(lambda db: _needs_posting(db, daily, channel_id)):
            return daily.day.ends_at

        post = Post(await self._cards.with_recap(daily), channel_id)

        try:
            message_id = await send_post(post, job)
        except RefusedError as refusal:
            log.warning("No daily post in server %d: %s", server_id, refusal.problem)
            await self._save_problem(post, refusal.problem)
            if job.is_retry and job.first_tried_at >= daily.day.starts_at:
                # The job must remember that an earlier attempt may have got through.
                raise RetryError(daily.day.ends_at - self._clock()) from None
        except Exception as error:
            log.warning("The daily post in server %d will be retried: %r", server_id, error)
            await self._save_problem(post, Problem.NOT_TAKEN)
            wait = error.seconds if isinstance(error, RetryError) else job.back_off
            raise RetryError(min(wait, daily.day.ends_at - self._clock())) from None
        else:
            await self._database.write(
                lambda db: _record(db, post, message_id, self._clock()), server_id
            )
        return daily.day.ends_at

    async def edit(self, edit_post: EditPost, job: Job) -> int | None:
        """The job that brings a post up to date, for the last time when its puzzle closes."""
        if (message := await self._message_of(job)) is None:
            return None
        post = await self._as_posted(message)
        try:
            await edit_post(post, message.message_id)
        except RefusedError as refusal:
            if refusal.is_gone:
                return None
            # A permission may come back, and is worth waiting for until the puzzle closes.
            if not post.card.is_closed:
                raise RetryError(WAIT_FOR_A_PERMISSION) from None
        return post.card.changes_at

    async def ping(self, ping: Ping, job: Job) -> None:
        """The job that pings the role about a post, while its puzzle is today's."""
        server_id, _kind, message_id = job.key
        message, today, role_id = await self._database.read(
            lambda db: (
                store.message_by_id(db, server_id, message_id),
                dailies.current_daily(db, server_id, self._clock()),
                servers.settings(db, server_id)[PINGED_ROLE],
            )
        )
        try:
            if message and today and role_id and message.number == today.day.number:
                await ping(message, today, role_id, job)
        except RefusedError as refusal:
            log.warning("No ping in server %d: %s", server_id, refusal.problem)

    async def publish(self, publish: Publish, job: Job) -> None:
        """The job that sends a post on to the servers that follow its channel."""
        server_id, message = job.key.server_id, await self._message_of(job)
        try:
            if message:
                await publish(message)
        except RefusedError as refusal:
            log.warning("The post in server %d was not published: %s", server_id, refusal.problem)

    async def set_up(
        self, edit_post: EditPost, admin: Admin, channel_id: int, changes: Changes
    ) -> tuple[Overview, Outcome]:
        """Saves the settings, and posts today's puzzle unless that channel has it already."""
        server_id = admin.server_id
        earlier = await self._todays_post(server_id, channel_id)
        changes = changes | POST_CHANNEL.to(channel_id) | POSTING.to(True)
        overview = await self._settings.change(admin, changes, may_wait=False)

        def ask_for_post(db: Session) -> None:
            store.save_state(db, server_id, store.PostState(is_setup_pending=True))
            jobs.schedule(db, store.SEND_POST, server_id, at=self._clock())

        try:
            if earlier and await self._still_exists(edit_post, earlier):
                return overview, Outcome.NOT_NEEDED
            await self._database.write(ask_for_post, server_id)
            await self._jobs.run_now(store.SEND_POST, server_id)
        except StorageError as error:
            log.warning("The daily post in server %d must wait: %s", server_id, error)
            return overview, Outcome.FAILED
        is_posted = await self._todays_post(server_id, channel_id)
        return overview, Outcome.POSTED if is_posted else Outcome.FAILED

    async def last_problem(self, server_id: int) -> Problem | None:
        return (await self._database.read(lambda db: store.state(db, server_id))).problem

    async def _message_of(self, job: Job) -> store.PostedMessage | None:
        server_id, _kind, message_id = job.key
        return await self._database.read(lambda db: store.message_by_id(db, server_id, message_id))

    async def _todays_post(self, server_id: int, channel_id: int) -> store.PostedMessage | None:
        def find(db: Session) -> store.PostedMessage | None:
            daily = dailies.current_daily(db, server_id, self._clock())
            return (
                store.messages(db, server_id, daily.day.number).get(channel_id) if daily else None
            )

        return await self._database.read(find)

    async def _still_exists(self, edit_post: EditPost, message: store.PostedMessage) -> bool:
        """Finds out by editing the post, and forgets one that has been deleted."""
        try:
            await edit_post(await self._as_posted(message), message.message_id)
        except RetryError:
            pass  # Discord limits the edits of a message that exists.
        except RefusedError as refusal:
            if refusal.is_gone:
                await self._database.write(lambda db: store.forget(db, message), message.server_id)
                return False
        return True

    async def _as_posted(self, message: store.PostedMessage) -> Post:
        server_id, number = message.server_id, message.number
        daily = await self._database.read(lambda db: dailies.daily(db, server_id, number))
        assert daily
        return Post(await self._cards.with_recap(daily), message.channel_id)

    async def _save_problem(self, post: Post, problem: Problem) -> None:
        server_id = post.card.daily.server_id

        def note(db: Session) -> None:
            # If an admin has chosen another channel meanwhile, it is due a try of its own.
            if servers.settings(db, server_id)[POST_CHANNEL] == post.channel_id:
                state = store.state(db, server_id)
                store.save_state(db, server_id, state._replace(problem=problem))

        await self._database.write(note, server_id)


def _needs_posting(db: Session, daily: Daily, channel_id: int) -> bool:
    posted_in = store.messages(db, daily.server_id, daily.day.number)
    if channel_id in posted_in:
        return False
    return not posted_in or store.state(db, daily.server_id).is_setup_pending


def _record(db: Session, post: Post, message_id: int, now: int) -> None:
    server_id, number = post.card.daily.server_id, post.card.daily.day.number
    store.record(db, store.PostedMessage(server_id, number, post.channel_id, message_id))
    settings = servers.settings(db, server_id)
    if settings[POST_CHANNEL] == post.channel_id:
        store.save_state(db, server_id, store.PostState())
    if settings[PUBLISHING]:
        jobs.schedule(db, store.PUBLISH_POST, server_id, message_id, at=now)
    if settings[PINGED_ROLE]:
        jobs.schedule(db, store.PING_ROLE, server_id, message_id, at=now)
    if post.card.changes_at:
        store.schedule_edit(db, server_id, number, post.card.changes_at)
