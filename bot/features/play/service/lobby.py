"""Opening a game: the daily, practice, or one from the archive."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable

from bot.db.session import Session
from bot.engine.words import ENGLISH
from bot.features.play.rules.drawing import CasualDraw, Drawn
from bot.features.play.rules.errors import PlayError, PlayFault
from bot.features.play.rules.game import (
    MOST_GAMES_OF_A_PUZZLE,
    NOT_BEGUN,
    Daily,
    Game,
    Status,
)
from bot.features.play.rules.modes import ARCHIVE, DAILY, PRACTICE, mode_with
from bot.features.play.service.boards import Board, BoardService, has_finished_daily, playable_daily
from bot.features.play.service.puzzles import PuzzleService
from bot.features.play.store import dailies, games
from bot.features.play.store.deletion import drop_oldest_practice
from bot.features.play.store.puzzles import store_puzzle
from bot.features.servers.rules.members import Player
from bot.features.servers.service.calendar import catch_up
from bot.features.servers.store import players, servers
from bot.features.words.store import blocked_words
from bot.runtime.context import Runtime
from bot.sources.languages import clues


def daily_game(db: Session, daily: Daily, user_id: int) -> Game:
    """The player's one ranked game of a puzzle, begun if need be."""
    if game := games.latest(db, daily.puzzle_id, user_id, DAILY):
        return game
    if games.was_erased(db, daily.puzzle_id, user_id):
        raise PlayError(PlayFault.PLAYED_BEFORE_ERASING, daily.day.number)
    return games.start(db, daily.puzzle_id, user_id, DAILY)


def only_game(db: Session, puzzle_id: int, user_id: int, mode: str, deadline: int) -> Game:
    """The player's one try at a puzzle that is not a daily, begun if need be."""
    if game := games.latest(db, puzzle_id, user_id, mode):
        return game
    if games.was_erased(db, puzzle_id, user_id):
        raise PlayError(PlayFault.TRIED_BEFORE_ERASING)
    return games.start(db, puzzle_id, user_id, mode, deadline)


def unfinished_daily(db: Session, daily: Daily, user_id: int) -> list[Game]:
    """Returns the player's game of the daily if they can still play it, without beginning it."""
    if game := games.latest(db, daily.puzzle_id, user_id, DAILY):
        return [game] if game.status is Status.PLAYING else []
    if games.was_erased(db, daily.puzzle_id, user_id):
        return []
    puzzle, start = daily.puzzle, (daily.puzzle.start,)
    return [
        Game(NOT_BEGUN, user_id, mode_with(DAILY), daily.puzzle_id, puzzle, daily.word_set, start)
    ]


def check_room(db: Session, puzzle_id: int, user_id: int) -> None:
    """Refuses one more game of a puzzle to a player who has the most."""
    if games.count_of(db, puzzle_id, user_id) >= MOST_GAMES_OF_A_PUZZLE:
        raise PlayError(PlayFault.TOO_MANY_GAMES)


def begin_practice(
    db: Session, user_id: int, server_id: int | None, drawn: Drawn, has_clues: bool = False
) -> Game:
    if server_id:  # Store the server, so that games played there are deleted with it.
        servers.ensure(db, server_id)
    drop_oldest_practice(db, user_id)
    puzzle_id = store_puzzle(db, *drawn, server_id)
    return games.start(db, puzzle_id, user_id, PRACTICE, has_clues=has_clues)


class LobbyService:
    # This is set in hosting/hooks.py. It takes the user, the server and the language.
    open_rated: Callable[[int, int | None, str | None], Awaitable[Board]]

    def __init__(self, runtime: Runtime, puzzles: PuzzleService, boards: BoardService) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._puzzles = puzzles
        self._boards = boards

    async def daily(self, player: Player, opened_in: int | None, number: int = 0) -> Board:
        """Opens today's game, or the player's game of puzzle `number` while it can be finished."""

        def resume_or_begin(db: Session, today: Daily, now: int) -> Board:
            begun = playable_daily(db, player.server_id, player.user_id, number, now)
            game = begun or daily_game(db, today, player.user_id)
            players.remember(db, player, now)
            return self._boards.open(db, game, opened_in, now)

        board = await self._puzzles.write_with_today(player, resume_or_begin)
        return await self._boards.with_review(board)

    async def numbered(self, player: Player, number: int) -> Board:
        """Opens that puzzle: as the daily while it still counts, and otherwise from the archive."""
        today, now = await self._puzzles.today(player.server_id), self._clock()
        begun = await self._database.read(
            lambda db: playable_daily(db, player.server_id, player.user_id, number, now)
        )
        if begun or number == today.day.number:
            return await self.daily(player, player.server_id, number)
        return await self.archive(player.server_id, player.user_id, number)

    async def practice(
        self,
        user_id: int,
        server_id: int | None,
        length: int | None,
        par: int | None,
        language: str | None = None,
    ) -> Board:
        """With no `length` and no `par`, it opens a rated game."""
        if length is None and par is None:
            return await self.open_rated(user_id, server_id, language)
        draw = CasualDraw.draw
        drawn = await self._puzzles.draw_practice(draw, server_id, user_id, language, length, par)
        return await self._begin_practice(user_id, server_id, drawn)

    async def clued(self, user_id: int, server_id: int | None, par: int | None) -> Board:
        drawn = await self._puzzles.draw_clued(server_id, user_id, par)
        return await self._begin_practice(user_id, server_id, drawn, has_clues=True)

    async def own_pair(
        self, user_id: int, server_id: int | None, start: str, end: str, has_clues: bool = False
    ) -> Board:
        drawn = await self._puzzles.of_pair(server_id, user_id, start, end)
        if has_clues and drawn.puzzle.language != ENGLISH:
            raise PlayError(PlayFault.NO_CLUES)
        if has_clues and not (await to_thread(clues)).keys() >= {*drawn.puzzle.ladder[1:-1]}:
            raise PlayError(PlayFault.RUNG_WITHOUT_CLUE)
        return await self._begin_practice(user_id, server_id, drawn, has_clues)

    async def archive(self, server_id: int, user_id: int, number: int) -> Board:
        def resume_or_begin(db: Session) -> Board:
            now = self._clock()
            daily = _archived(db, server_id, number, now)
            game = games.latest(db, daily.puzzle_id, user_id, ARCHIVE)
            if game is None or game.status is not Status.PLAYING:
                _check_ends(db, daily)
                check_room(db, daily.puzzle_id, user_id)
                game = games.start(db, daily.puzzle_id, user_id, ARCHIVE)
            return self._boards.open(db, game, server_id, now)

        board = await self._database.write(resume_or_begin, user_id, server_id)
        return await self._boards.with_review(board)

    async def unfinished(self, user_id: int, server_id: int | None, mode: str) -> list[Game]:
        """The player's latest few games of a mode that they can still play in that place."""
        now = self._clock()
        found = await self._database.read(lambda db: games.playable_in(db, user_id, server_id, now))
        return [game for game in found if game.mode.key == mode and game.is_playable(now)][:3]

    async def has_finished_daily(self, player: Player) -> bool:
        return await self._database.read(
            lambda db: has_finished_daily(db, player.server_id, player.user_id, self._clock())
        )

    async def _begin_practice(
        self, user_id: int, server_id: int | None, drawn: Drawn, has_clues: bool = False
    ) -> Board:
        def begin(db: Session) -> Board:
            game = begin_practice(db, user_id, server_id, drawn, has_clues)
            return self._boards.open(db, game, server_id, self._clock())

        board = await self._database.write(begin, user_id, server_id or user_id)
        return await self._boards.with_review(board)


def _check_ends(db: Session, daily: Daily) -> None:
    if blocked_words(db, daily.server_id, daily.puzzle) & {daily.puzzle.start, daily.puzzle.end}:
        raise PlayError(PlayFault.END_IS_BLOCKED, daily.day.number)


def _archived(db: Session, server_id: int, number: int, now: int) -> Daily:
    today = catch_up(db, server_id, now)
    last_closed = today.last_closed(now) if today else 0
    has_closed = 0 < number <= last_closed
    if has_closed and (daily := dailies.daily(db, server_id, number)):
        return daily
    newest = dailies.last_published(db, server_id, last_closed)
    if newest is None:
        raise PlayError(PlayFault.ARCHIVE_EMPTY)
    raise PlayError(
        PlayFault.NEVER_OPENED if has_closed else PlayFault.NOT_IN_ARCHIVE, number, newest
    )
