"""Opening a game: the daily, practice, or one from the archive."""

from bot.core.calendar import Clock
from bot.core.errors import InputError
from bot.core.game import Daily, Game, Mode, Player, Status
from bot.services.boards import Board, board_of, coached
from bot.services.cards import Card, finished_count
from bot.services.series import Series, catch_up
from bot.services.spoilers import guarded
from bot.services.vocabularies import Vocabularies
from bot.storage import days, games, players, servers
from bot.storage.database import Database
from bot.storage.session import Session


async def daily_game(db: Session, daily: Daily, user_id: int) -> Game:
    """The player's one ranked game of a puzzle, begun if need be."""
    if game := await games.latest(db, daily.puzzle_id, user_id, Mode.DAILY):
        return game
    if await games.was_erased(db, daily.puzzle_id, user_id):
        raise InputError(
            f"You played Daily #{daily.day.number} before erasing your data, and there is no "
            "second try. The next puzzle is open to you, and so is `/practice`."
        )
    return await games.start(db, daily.puzzle_id, user_id, Mode.DAILY)


class LobbyService:
    def __init__(
        self, database: Database, series: Series, vocabularies: Vocabularies, clock: Clock
    ) -> None:
        self._database = database
        self._series = series
        self._vocabularies = vocabularies
        self._clock = clock

    async def todays_card(self, server_id: int) -> Card:
        """With no recap, which belongs to the daily post."""
        daily = await self._series.today(server_id)
        async with self._database.read() as db:
            return Card(daily, await finished_count(db, daily))

    async def daily(self, player: Player, place: int | None, number: int = 0) -> Board:
        """Today's game, or the player's game of puzzle `number` while that can be finished."""
        today = await self._series.today(player.server_id)
        async with self._database.write() as db:
            now, user_id = self._clock(), player.user_id
            asked = await days.daily(db, player.server_id, number)
            game = await games.latest(db, asked.puzzle_id, user_id, Mode.DAILY) if asked else None
            if game is None or not game.is_playable(now):
                game = await daily_game(db, today, user_id)
            await players.remember(db, player, now)
            board = await _open(db, game, place, now)
        return await coached(board, self._vocabularies)

    async def practice(
        self, user_id: int, place: int | None, length: int | None, par: int | None
    ) -> Board:
        stock = await self._series.practice_stock(place, length)
        async with self._database.write() as db:
            now = self._clock()
            if place:  # So that what is played there is deleted with the server.
                await servers.ensure(db, place)
            off_limits = [each.puzzle for each in await guarded(db, place, user_id, now)]
            puzzle_id = await self._series.casual(db, stock, place, par, off_limits, [user_id])
            game = await games.start(db, puzzle_id, user_id, Mode.PRACTICE)
            return await _open(db, game, place, now)

    async def archive(self, server_id: int, user_id: int, number: int) -> Board:
        """Resumes an unfinished try, or begins another."""
        async with self._database.write() as db:
            now = self._clock()
            today = await catch_up(db, server_id, now)
            last_closed = today.last_closed(now) if today else 0
            daily = await days.daily(db, server_id, number) if 0 < number <= last_closed else None
            if daily is None:
                raise InputError(await _why_not_archived(db, server_id, number, last_closed))
            game = await games.latest(db, daily.puzzle_id, user_id, Mode.ARCHIVE)
            if game is None or game.status is not Status.PLAYING:
                game = await games.start(db, daily.puzzle_id, user_id, Mode.ARCHIVE)
            board = await _open(db, game, server_id, now)
        return await coached(board, self._vocabularies)


async def _open(db: Session, game: Game, place: int | None, now: int) -> Board:
    await games.mark_opened(db, game, place, now)
    return await board_of(db, game, now)


async def _why_not_archived(db: Session, server_id: int, number: int, last_closed: int) -> str:
    newest = await days.last_published(db, server_id, last_closed)
    if newest is None:
        return "The archive is empty until this server's first puzzle closes. Try `/practice`."
    if 0 < number <= last_closed:
        return f"Nobody opened Daily #{number}, so it had no puzzle. The latest is #{newest}."
    return f"The archive has the puzzles that have closed: #1 to #{newest}."
