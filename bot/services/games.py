"""Playing. Each method is one transaction, and returns only once it has been committed."""

from dataclasses import dataclass, replace

from bot.core.calendar import Clock
from bot.core.errors import InputError
from bot.core.game import Daily, Game, Ladder, Player, Status, Turn, parse_guess, play
from bot.core.scoring import Streak
from bot.services import streaks
from bot.services.series import Series, catch_up
from bot.storage import days, games, players, results
from bot.storage.database import Database, Session


class NotYourGameError(InputError):
    def __init__(self) -> None:
        super().__init__("That game is not yours. Use /daily to open your own.")


@dataclass(frozen=True, slots=True)
class Board:
    """A game after an action. `turn` is what a guess did; `is_stale`, that an Undo was refused."""

    game: Game
    is_playable: bool
    is_todays: bool
    streak: Streak | None
    turn: Turn | None = None
    is_stale: bool = False


class GameService:
    def __init__(self, database: Database, series: Series, clock: Clock) -> None:
        self._database = database
        self._series = series
        self._clock = clock

    async def todays_daily(self, server_id: int) -> Daily:
        async with self._database.write() as db:
            return await self._series.today(db, server_id, self._clock())

    async def open_daily(self, player: Player, number: int | None = None) -> Board:
        """Today's game, or the player's game of puzzle `number` while that can be finished."""
        async with self._database.write() as db:
            now = self._clock()
            daily = await self._series.today(db, player.server_id, now)
            asked = await days.daily(db, player.server_id, number) if number else None
            begun = await games.of_puzzle(db, asked.puzzle_id, player.user_id) if asked else None
            if begun and begun.is_playable(now):
                daily = begun.daily
            await players.remember(db, player, now)
            game = await games.start_or_resume(db, daily.puzzle_id, player.user_id, now)
            return await self._board(db, game, now)

    async def guess(self, player: Player, text: str) -> Board:
        """In the unfinished game last opened since today's puzzle began, or else in today's."""
        words = parse_guess(text)
        async with self._database.write() as db:
            now = self._clock()
            today = await self._series.today(db, player.server_id, now)
            await players.remember(db, player, now)
            game = await games.last_opened_unfinished(
                db, player.server_id, player.user_id, since=today.day.starts_at
            )
            if game is None or not game.is_playable(now):
                game = await games.start_or_resume(db, today.puzzle_id, player.user_id, now)
            return await self._play(db, game, words, now)

    async def guess_in(self, game_id: int, user_id: int, text: str) -> Board:
        words = parse_guess(text)
        async with self._database.write() as db:
            return await self._play(db, await _own(db, game_id, user_id), words, self._clock())

    async def game(self, game_id: int, user_id: int) -> Game | None:
        """The game if it can still be played. It never waits for a writer."""
        async with self._database.read() as db:
            game = await _own(db, game_id, user_id)
        return game if game.is_playable(self._clock()) else None

    async def reopen(self, game_id: int, user_id: int) -> Board:
        async with self._database.write() as db:
            now = self._clock()
            game = await _own(db, game_id, user_id)
            await games.start_or_resume(db, game.daily.puzzle_id, user_id, now)
            return await self._board(db, game, now)

    async def undo(self, game_id: int, user_id: int, seen_version: int) -> Board:
        """Takes back the last step, if it is still the one that the player saw."""
        async with self._database.write() as db:
            now = self._clock()
            game = await _own(db, game_id, user_id)
            if game.version != seen_version:
                return replace(await self._board(db, game, now), is_stale=True)
            if game.is_playable(now) and game.steps:
                game = await games.advance(db, game, game.ladder[:-1], Status.PLAYING)
            return await self._board(db, game, now)

    async def give_up(self, game_id: int, user_id: int) -> Board:
        async with self._database.write() as db:
            now = self._clock()
            game = await _own(db, game_id, user_id)
            if game.is_playable(now):
                game = await _finish(db, game, game.ladder, Status.GAVE_UP, now)
            return await self._board(db, game, now)

    async def _play(self, db: Session, game: Game, words: list[str], now: int) -> Board:
        if not game.is_playable(now):
            return await self._board(db, game, now)
        target = game.daily.puzzle.end
        turn = play(game.ladder, target, words, await self._series.words_of(db, game.daily))
        if turn.ladder[-1] == target:
            game = await _finish(db, game, turn.ladder, Status.SOLVED, now)
        elif turn.added:
            game = await games.advance(db, game, turn.ladder, Status.PLAYING)
        return replace(await self._board(db, game, now), turn=turn)

    async def _board(self, db: Session, game: Game, now: int) -> Board:
        server_id, streak = game.daily.server_id, None
        if game.status is not Status.PLAYING and (today := await catch_up(db, server_id, now)):
            attendance = await streaks.attendance(db, server_id, today, now)
            stored = await players.streak(db, server_id, game.user_id)
            streak = attendance.current(game.user_id, stored)
        return Board(game, game.is_playable(now), now < game.daily.day.ends_at, streak)


async def _own(db: Session, game_id: int, user_id: int) -> Game:
    game = await games.load(db, game_id)
    if game is None or game.user_id != user_id:
        raise NotYourGameError
    return game


async def _finish(db: Session, game: Game, ladder: Ladder, status: Status, now: int) -> Game:
    game = await games.advance(db, game, ladder, status)
    await results.record(db, game, now)
    await streaks.recount(db, game.daily.server_id, game.user_id, now)
    return game
