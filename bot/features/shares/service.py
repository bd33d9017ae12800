"""Taking a Share, and the jobs that post it or keep the day's one message up to date."""

from collections.abc import Awaitable, Callable

from bot.db.session import Session
from bot.features.play.rules.errors import PlayError, PlayFault
from bot.features.play.rules.game import check_sharing, points
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction, GameService
from bot.features.play.store import dailies, games
from bot.features.posts import store as posts
from bot.features.servers.rules.settings import Results, ServerSettings
from bot.features.servers.service.calendar import catch_up
from bot.features.servers.store import bans, servers
from bot.features.shares import store
from bot.features.shares.rules import (
    ROWS_SHOWN,
    UNRANKED,
    Destination,
    Digest,
    MessageAddress,
    Share,
    are_redirected,
)
from bot.runtime import jobs
from bot.runtime.context import Runtime
from bot.runtime.jobs import Job

# Says whether the Share has been posted, now or by an earlier attempt at the job.
SendShare = Callable[[Board, Share, Destination, Job], Awaitable[bool]]
# Edits or sends the day's message, and returns where it is.
ShowDigest = Callable[[Digest, Job], Awaitable[MessageAddress | None]]


class ShareService:
    def __init__(self, runtime: Runtime, games: GameService) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._games = games

    async def settings_that_redirect(self, server_id: int | None) -> ServerSettings | None:
        if server_id is None:
            return None
        settings = await self._database.read(lambda db: servers.settings(db, server_id))
        return settings if are_redirected(settings) else None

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
        is_collected = settings.results is Results.MESSAGE

        def add(db: Session) -> None:
            db.lock([board.game.server_id or action.user_id])
            game, now = games.load(db, action.game_id), self._clock()
            if game is None:
                raise PlayError(PlayFault.GAME_ERASED)
            check_sharing(game, server_id)
            games.set_shared(db, game.id, True)
            day = game.ranked_in.day if game.ranked_in else catch_up(db, server_id, now)
            number, score = day.number if day else 0, points(game) if game.ranked_in else UNRANKED
            who = game.id, server_id, game.user_id, name
            store.add(db, Share(*who, number, channel_id, score, strip, is_collected, now))
            if is_collected:
                jobs.schedule(db, store.SHOW_DIGEST, server_id, number, at=now)
            else:
                jobs.schedule(db, store.SEND_SHARE, server_id, game.id, at=now)

        await self._database.write(add, action.user_id, server_id)

    async def send(self, send: SendShare, job: Job) -> None:
        """The job that posts one Share. If nowhere will take it, its button comes back."""
        server_id, _kind, game_id = job.key
        share = await self._database.read(lambda db: store.load(db, game_id))
        if share is None:
            return
        destination = await self._database.read(
            lambda db: _destination(db, server_id, share.number)
        )
        board = await self._games.look(GameAction(game_id, share.user_id, server_id))
        is_posted = not board.game.is_voided and await send(board, share, destination, job)

        def finish(db: Session) -> None:
            store.remove(db, game_id)
            if not is_posted:
                games.set_shared(db, game_id, False)

        await self._database.write(finish, share.user_id, server_id)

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
    post = posted.get(settings.channel_id or 0) or next(iter(posted.values()), None)
    address = MessageAddress(post.channel_id, post.message_id) if post else None
    return Destination(settings, dailies.daily(db, server_id, number), address)
