"""Playing. Each action writes in one transaction, and returns only once that has committed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from bot.db.session import Session, Work
from bot.engine.tokens import spelled_for
from bot.features.play.rules.coach import next_hint
from bot.features.play.rules.errors import PlayError, PlayFault
from bot.features.play.rules.game import (
    MOST_HINTS,
    NOT_BEGUN,
    Daily,
    Game,
    Ladder,
    Status,
    check_sharing,
)
from bot.features.play.rules.moves import Guess, Turn, game_for_guess, play, with_daily_first
from bot.features.play.service.boards import Board, BoardService
from bot.features.play.service.lobby import daily_game, unfinished_daily
from bot.features.play.service.modes import Modes
from bot.features.play.service.puzzles import PuzzleService
from bot.features.play.service.snapshots import Snapshots
from bot.features.play.store import games
from bot.features.servers.rules.members import Player
from bot.features.servers.store import players
from bot.features.words.store import blocked_words
from bot.runtime.context import Runtime

T = TypeVar("T")
GameWork = Callable[[Session, Game, int], Board]


class GameAction(NamedTuple):
    """Who is using which game's board, and in which server, if any."""

    game_id: int
    user_id: int
    server_id: int | None


class GameService:
    def __init__(
        self,
        runtime: Runtime,
        puzzles: PuzzleService,
        snapshots: Snapshots,
        boards: BoardService,
        modes: Modes,
    ) -> None:
        self._modes = modes
        self._database = runtime.database
        self._clock = runtime.clock
        self._puzzles = puzzles
        self._snapshots = snapshots
        self._boards = boards

    async def guess(self, player: Player, text: str) -> Board:
        """Plays in the game last used, or else in the only other open game that the guess fits.

        With no game open, it begins today's daily.
        """
        words, server_id, user_id = Guess.of(text), player.server_id, player.user_id

        def move(db: Session, today: Daily, now: int) -> Board:
            opened = _locked_games(db, user_id, server_id, now, locked={server_id})
            if (
                opened
                and opened[0].is_playable(now)
                and all(game.ranked_in != today for game in opened)
            ):
                opened += unfinished_daily(db, today, user_id)
            game, turn_in = None, partial(self._turn, words, db)
            if opened:
                game = game_for_guess(with_daily_first(opened, today, now, turn_in), turn_in)
            if game is None or game.id == NOT_BEGUN:
                game = daily_game(db, today, user_id)
            players.remember(db, player, now)
            return self._play_and_open(words, db, game, opened, server_id, now)

        return await self._boards.with_review(await self._puzzles.write_with_today(player, move))

    async def guess_elsewhere(self, user_id: int, server_id: int | None, text: str) -> Board:
        """Plays where there is no daily: in a DM, or a server that the bot has not joined."""
        words = Guess.of(text)

        def move(db: Session) -> Board:
            now = self._clock()
            if not (opened := _locked_games(db, user_id, server_id, now, locked=set())):
                raise PlayError(PlayFault.NO_OPEN_GAME)
            game = game_for_guess(opened, partial(self._turn, words, db))
            return self._play_and_open(words, db, game, opened, server_id, now)

        def owner(db: Session) -> int:
            return _current_game(user_id, server_id, self._clock(), db).owner_id

        return await self._boards.with_review(await self._database.write(move, user_id, owner))

    async def current(self, user_id: int, server_id: int | None) -> Game:
        """Returns the game that the player last used here and can still play. It begins none."""
        return await self._database.read(partial(_current_game, user_id, server_id, self._clock()))

    async def guess_in(
        self, action: GameAction, text: str, seen_version: int | None = None
    ) -> Board:
        """With `seen_version`, it plays only on that board, so that a repeat does no harm."""
        return await self._act_on_version(action, seen_version, partial(self._play, Guess.of(text)))

    async def finish(self, action: GameAction, seen_version: int) -> Board:
        """Plays the target."""

        def move(db: Session, game: Game, now: int) -> Board:
            return self._play(Guess(game.puzzle.end, [game.puzzle.end]), db, game, now)

        return await self._act_on_version(action, seen_version, move)

    async def game(self, action: GameAction) -> Game:
        return await self._database.read(lambda db: _own_game(db, action))

    async def playable(self, action: GameAction) -> Game | None:
        """Returns the game if it can be played. It only reads, as a modal cannot be deferred."""
        game = await self.game(action)
        return game if game.is_playable(self._clock()) else None

    async def reopen(self, action: GameAction) -> Board:
        return await self.act(action, self._boards.of)

    async def look(self, action: GameAction) -> Board:
        """Returns the board without making it the game that `guess` plays in."""
        board = await self._database.read(
            lambda db: self._boards.of(db, _own_game(db, action), self._clock())
        )
        return await self._boards.with_review(board)

    async def undo(self, action: GameAction, seen_version: int) -> Board:
        """Takes back the last step, if it is still the one that the player saw."""

        def take_back(db: Session, game: Game, now: int) -> Board:
            if game.is_playable(now) and game.steps:
                game = self._move(db, game, game.ladder[:-1], now)
            return self._boards.of(db, game, now)

        return await self._act_on_version(action, seen_version, take_back)

    async def hint(self, action: GameAction, seen_version: int) -> Board:
        """Buys the next hint, unless the board is out of date, so that a double tap buys one."""
        hint = None
        seen, blocked = await self._database.read(partial(_game_and_blocked_words, action))
        if seen.mode.has_hints and seen.is_playable(self._clock()) and seen.version == seen_version:
            hint = await self._snapshots.use(seen, partial(next_hint, seen, blocked))

        def buy(db: Session, game: Game, now: int) -> Board:
            if not game.mode.has_hints:
                raise PlayError(PlayFault.NO_HINTS)
            is_stale = game.version != seen_version
            if hint and game.is_playable(now) and not is_stale:
                if game.hints >= MOST_HINTS:
                    raise PlayError(PlayFault.TOO_MANY_HINTS)
                game = games.take_hint(db, game, hint)
            return replace(self._boards.of(db, game, now), is_stale=is_stale)

        return await self.act(action, buy)

    async def give_up(self, action: GameAction, seen_version: int | None = None) -> Board:
        def finish(db: Session, game: Game, now: int) -> Board:
            if game.is_playable(now):
                game = self._finish(db, game, game.ladder, Status.GAVE_UP, now)
            return self._boards.of(db, game, now)

        return await self._act_on_version(action, seen_version, finish)

    async def claim_share(self, action: GameAction) -> Board:
        """Marks a finished game as shared. It succeeds only once, until `release_share`."""

        def claim(db: Session, game: Game, now: int) -> Board:
            check_sharing(game, action.server_id)
            games.set_shared(db, game.id, True)
            return self._boards.of(db, replace(game, is_shared=True), now)

        return await self.act(action, claim)

    async def release_share(self, game_id: int) -> None:
        await self._write_game(game_id, lambda db: games.set_shared(db, game_id, False))

    async def act(self, action: GameAction, work: GameWork) -> Board:
        """Runs `work` on the user's game, and marks the game opened so that `guess` plays in it."""

        def open_and_act(db: Session) -> Board:
            game, now = _own_game(db, action), self._clock()
            games.mark_opened(db, game, action.server_id, now)
            return work(db, game, now)

        return await self._boards.with_review(await self._write_game(action.game_id, open_and_act))

    async def _act_on_version(
        self, action: GameAction, seen_version: int | None, work: GameWork
    ) -> Board:
        """Does what `act` does, but returns the board as stale if the player saw an older one."""

        def unless_stale(db: Session, game: Game, now: int) -> Board:
            if seen_version not in (None, game.version):
                return replace(self._boards.of(db, game, now), is_stale=True)
            return work(db, game, now)

        return await self.act(action, unless_stale)

    async def _write_game(self, game_id: int, work: Work[T]) -> T:
        """A board can be used in a DM or on the web, so the game itself says whose it is."""
        return await self._database.write(work, partial(games.owner_of, game_id))

    def _play_and_open(
        self,
        words: Guess,
        db: Session,
        game: Game,
        opened: list[Game],
        server_id: int | None,
        now: int,
    ) -> Board:
        """Another game becomes the current one only if it takes the guess."""
        board = self._play(words, db, game, now)
        if not opened or game is opened[0] or board.game.version > game.version:
            games.mark_opened(db, game, server_id, now)
        return board

    def _play(self, words: Guess, db: Session, game: Game, now: int) -> Board:
        if not game.is_playable(now):
            return replace(self._boards.of(db, game, now), is_stale=True)
        turn = self._turn(words, db, game)
        if turn.ladder[-1] == game.puzzle.end:
            game = self._finish(db, game, turn.ladder, Status.SOLVED, now)
        elif turn.added:
            game = self._move(db, game, turn.ladder, now)
        return replace(self._boards.of(db, game, now), turn=turn)

    def _turn(self, words: Guess, db: Session, game: Game) -> Turn:
        accepted = self._snapshots.words(db, game.word_set)
        spelled = [spelled_for(accepted, word) for word in words.read_in(game.language)]
        return play(game.ladder, game.puzzle.end, spelled, accepted)

    def _move(self, db: Session, game: Game, ladder: Ladder, now: int) -> Game:
        game = games.advance(db, game, ladder, Status.PLAYING)
        self._modes[game.mode.key].after_move(db, game, now)
        return game

    def _finish(self, db: Session, game: Game, ladder: Ladder, status: Status, now: int) -> Game:
        game = games.advance(db, game, ladder, status)
        self._modes[game.mode.key].after_finish(db, game, now)
        return game


def _own_game(db: Session, action: GameAction) -> Game:
    game = games.load(db, action.game_id)
    if game is None:
        raise PlayError(PlayFault.GAME_ERASED)
    if game.user_id != action.user_id:
        raise PlayError(PlayFault.NOT_YOURS)
    return game


def _game_and_blocked_words(action: GameAction, db: Session) -> tuple[Game, frozenset[str]]:
    game = _own_game(db, action)
    return game, blocked_words(db, game.server_id, game.puzzle)


def _current_game(user_id: int, server_id: int | None, now: int, db: Session) -> Game:
    if opened := games.playable_in(db, user_id, server_id, now):
        return opened[0]
    raise PlayError(PlayFault.NO_OPEN_GAME)


def _locked_games(
    db: Session, user_id: int, server_id: int | None, now: int, locked: set[int]
) -> list[Game]:
    """Finds the playable games, and reads them again until the server of each is locked."""
    while True:
        found = games.playable_in(db, user_id, server_id, now)
        if not (others := {game.server_id for game in found if game.server_id} - locked):
            return found
        db.lock(others)
        locked |= others
