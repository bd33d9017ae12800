"""Taking a Share, and the jobs that post it or keep the day's one message up to date."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.db.session import Session
from bot.features.play.rules.errors import PlayError, PlayFault
from bot.features.play.rules.game import check_sharing, points
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction, GameService
from bot.features.play.store import dailies, games
from bot.features.posts import store as posts
from bot.features.posts.rules import POST_CHANNEL
from bot.features.servers.rules.settings import ServerSettings
from bot.features.servers.service.calendar import catch_up
from bot.features.servers.store import bans, servers
from bot.features.shares import store
from bot.features.shares.rules import (
    RESULTS,
    ROWS_SHOWN,
    UNRANKED,
    Destination,
    Digest,
    MessageAddress,
    Results,
    Share,
)
from bot.runtime import jobs
from bot.runtime.context import Runtime
from bot.runtime.jobs import Job

SECONDS_TO_WAIT_FOR_POSTING = 3

# Returns where the Share has been posted, now or by an earlier attempt at the job, if anywhere.
SendShare = Callable[[Board, Share, Destination, Job], Awaitable[MessageAddress | None]]
# Edits or sends the day's message, and returns where it is.
ShowDigest = Callable[[Digest, Job], Awaitable[MessageAddress | None]]


class ShareService:
    def __init__(self, runtime: Runtime, games: GameService) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._games = games
        self._shards = runtime.shards
        self._awaited: dict[int, asyncio.Future[MessageAddress | None]] = {}

    async def settings_for(self, action: GameAction) -> ServerSettings | None:
        """Returns the settings of the daily's server, or else of the one where it was pressed."""
        daily = (await self._games.game(action)).daily
        if (server_id := daily.server_id if daily else action.server_id) is None:
            return None
        return await self._database.read(lambda db: servers.settings(db, server_id))

    async def board(self, action: GameAction) -> Board:
        return await self._games.look(action)

    async def is_banned(self, server_id: int, user_id: int) -> bool:
        return await self._database.read(lambda db: bans.is_banned(db, server_id, user_id))

    async def take(
        self,
        settings: ServerSettings,
        action: GameAction,
        name: str,
        channel_id: int | None,
        strip_of: Callable[[Board], str],
    ) -> None:
        """Marks the game as shared, in the transaction that schedules its posting."""
        board = await self._games.look(action)
        strip, server_id = strip_of(board), settings.server_id
        is_collected = settings[RESULTS] is Results.MESSAGE

        def add(db: Session) -> None:
            db.lock([board.game.server_id or action.user_id])
            game, now = games.load(db, action.game_id), self._clock()
            if game is None:
                raise PlayError(PlayFault.GAME_ERASED)
            check_sharing(game, server_id)
            games.set_shared(db, game.id, True)
            day = game.ranked_in.day if game.ranked_in else catch_up(db, server_id, now)
            number = day.number if day else 0
            score = points(game) if game.ranked_in else UNRANKED
            who = game.id, server_id, game.user_id, name
            store.add(db, Share(*who, number, channel_id, score, strip, is_collected, now))
            if is_collected:
                jobs.schedule(db, store.SHOW_DIGEST, server_id, number, at=now)
            else:
                jobs.schedule(db, store.SEND_SHARE, server_id, game.id, at=now)

        await self._database.write(add, action.user_id, server_id)

    async def where_posted(self, server_id: int, game_id: int) -> MessageAddress | None:
        """Waits for a Share to be posted, and returns where, or None if no channel took it.

        It raises TimeoutError if the Share is still being sent, or another process will send it.
        """
        if not self._shards.serves(server_id):
            raise TimeoutError
        outcome = self._awaited[game_id] = asyncio.Future[MessageAddress | None]()
        try:
            return await asyncio.wait_for(outcome, SECONDS_TO_WAIT_FOR_POSTING)
        finally:
            self._awaited.pop(game_id, None)

    async def send(self, send: SendShare, job: Job) -> None:
        """The job that posts one Share. If nowhere will take it, its button comes back."""
        posted, has_failed = None, True
        try:
            posted, has_failed = await self._send(send, job), False
        finally:
            if (outcome := self._awaited.get(job.key.subject)) and not outcome.done():
                if has_failed:
                    outcome.set_exception(TimeoutError())
                else:
                    outcome.set_result(posted)

    async def _send(self, send: SendShare, job: Job) -> MessageAddress | None:
        server_id, _kind, game_id = job.key
        share = await self._database.read(lambda db: store.load(db, game_id))
        if share is None:
            return None
        destination = await self._database.read(
            lambda db: _destination(db, server_id, share.number)
        )
        board = await self._games.look(GameAction(game_id, share.user_id, server_id))
        posted = None if board.game.is_voided else await send(board, share, destination, job)

        def finish(db: Session) -> None:
            store.remove(db, game_id)
            if not posted:
                games.set_shared(db, game_id, False)

        await self._database.write(finish, share.user_id, server_id)
        return posted

    async def show_digest(self, show: ShowDigest, job: Job) -> None:
        """The job that brings the day's one message up to date."""
        server_id, _kind, number = job.key

        def gather(db: Session) -> Digest:
            shares = store.collected(db, server_id, number)
            first = [game for each in shares[:ROWS_SHOWN] if (game := games.load(db, each.game_id))]
            sent = store.digest_message(db, server_id, number)
            return Digest(number, _destination(db, server_id, number), shares, first, *sent)

        digest = await self._database.long_read(gather)
        if (sent := await show(digest, job)) and digest.has_news:
            await self._database.write(
                lambda db: store.record_digest(db, digest, sent, self._clock()), server_id
            )


def _destination(db: Session, server_id: int, number: int) -> Destination:
    settings, posted = servers.settings(db, server_id), posts.messages(db, server_id, number)
    post = posted.get(settings[POST_CHANNEL] or 0) or next(iter(posted.values()), None)
    address = MessageAddress(post.channel_id, post.message_id) if post else None
    return Destination(settings, dailies.daily(db, server_id, number), address)
