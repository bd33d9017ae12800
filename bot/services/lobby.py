"""Opening a game: the daily, practice, or one from the archive."""

from bot.core.game import Daily, Game, Mode, Player, Status
from bot.db.database import Database
from bot.db.session import Session
from bot.errors import InputError
from bot.runtime.clock import Clock
from bot.services.boards import Board, board_of, coached
from bot.services.cards import Card, finished_count
from bot.services.days import catch_up
from bot.services.series import Series
from bot.services.snapshots import Snapshots
from bot.storage import days, games, players, servers


def daily_game(db: Session, daily: Daily, user_id: int) -> Game:
    """The player's one ranked game of a puzzle, begun if need be."""
    if game := games.latest(db, daily.puzzle_id, user_id, Mode.DAILY):
        return game
    if games.was_erased(db, daily.puzzle_id, user_id):
        raise InputError(
            f"You played Daily #{daily.day.number} before erasing your data, and there is no "
            "second try. The next puzzle is open to you, and so is `/practice`."
        )
    return games.start(db, daily.puzzle_id, user_id, Mode.DAILY)


class LobbyService:
    def __init__(
        self, database: Database, series: Series, snapshots: Snapshots, clock: Clock
    ) -> None:
        self._database = database
        self._series = series
        self._snapshots = snapshots
        self._clock = clock

    async def todays_card(self, server_id: int) -> Card:
        """With no recap, which belongs to the daily post."""
        daily = await self._series.today(server_id)
        return Card(daily, await self._database.read(lambda db: finished_count(db, daily)))

    async def daily(self, player: Player, place: int | None, number: int = 0) -> Board:
        """Today's game, or the player's game of puzzle `number` while that can be finished."""

        def resume_or_begin(db: Session, today: Daily, now: int) -> Board:
            asked = days.daily(db, player.server_id, number)
            game = games.latest(db, asked.puzzle_id, player.user_id, Mode.DAILY) if asked else None
            if game is None or not game.is_playable(now):
                game = daily_game(db, today, player.user_id)
            players.remember(db, player, now)
            return _open(db, game, place, now)

        board = await self._series.write_with_today(player.server_id, resume_or_begin)
        return await coached(board, self._snapshots)

    async def practice(
        self, user_id: int, place: int | None, length: int | None, par: int | None
    ) -> Board:
        stock = await self._series.practice_stock(place, length)

        def begin(db: Session) -> Board:
            now = self._clock()
            if place:  # So that what is played there is deleted with the server.
                servers.ensure(db, place)
            puzzle_id = self._series.casual(db, stock, place, par, [user_id], now)
            return _open(db, games.start(db, puzzle_id, user_id, Mode.PRACTICE), place, now)

        return await self._database.write(begin)

    async def archive(self, server_id: int, user_id: int, number: int) -> Board:
        def resume_or_begin(db: Session) -> Board:
            now = self._clock()
            today = catch_up(db, server_id, now)
            last_closed = today.last_closed(now) if today else 0
            daily = days.daily(db, server_id, number) if 0 < number <= last_closed else None
            if daily is None:
                raise InputError(_why_not_archived(db, server_id, number, last_closed))
            game = games.latest(db, daily.puzzle_id, user_id, Mode.ARCHIVE)
            if game is None or game.status is not Status.PLAYING:
                game = games.start(db, daily.puzzle_id, user_id, Mode.ARCHIVE)
            return _open(db, game, server_id, now)

        return await coached(await self._database.write(resume_or_begin), self._snapshots)


def _open(db: Session, game: Game, place: int | None, now: int) -> Board:
    games.mark_opened(db, game, place, now)
    return board_of(db, game, now)


def _why_not_archived(db: Session, server_id: int, number: int, last_closed: int) -> str:
    newest = days.last_published(db, server_id, last_closed)
    if newest is None:
        return "The archive is empty until this server's first puzzle closes. Try `/practice`."
    if 0 < number <= last_closed:
        return f"Nobody opened Daily #{number}, so it had no puzzle. The latest is #{newest}."
    return f"The archive has the puzzles that have closed: #1 to #{newest}."
