"""Playing. Each action writes in one transaction, and returns only once that has committed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.core.coach import next_hint
from bot.core.game import (
    Daily,
    Game,
    Ladder,
    Mode,
    Player,
    Status,
    check_sharing,
    parse_guess,
    play,
)
from bot.db.database import Database
from bot.db.session import Session
from bot.errors import InputError
from bot.runtime.clock import Clock
from bot.services import streaks
from bot.services.boards import Board, board_of, coached
from bot.services.cards import note_finish
from bot.services.duels import settle
from bot.services.lobby import daily_game
from bot.services.series import Series
from bot.services.snapshots import Snapshots
from bot.storage import games, players, results


class Press(NamedTuple):
    """Someone using a game's board. `place` is the server that they are in, if any."""

    game_id: int
    user_id: int
    place: int | None


class GameService:
    def __init__(
        self, database: Database, series: Series, snapshots: Snapshots, clock: Clock
    ) -> None:
        self._database = database
        self._series = series
        self._snapshots = snapshots
        self._clock = clock

    async def guess(self, player: Player, text: str) -> Board:
        """In the unfinished game last opened here today, or else in the daily."""
        words, server_id, user_id = parse_guess(text), player.server_id, player.user_id

        def move(db: Session, today: Daily, now: int) -> Board:
            game = games.last_opened(db, user_id, server_id, today.day.starts_at, now)
            if game is None:
                game = daily_game(db, today, user_id)
                games.mark_opened(db, game, server_id, now)
            players.remember(db, player, now)
            return self._play(words, db, game, now)

        return await coached(await self._series.write_with_today(server_id, move), self._snapshots)

    async def guess_elsewhere(self, user_id: int, place: int | None, text: str) -> Board:
        """Where there is no daily: in a DM, or a server that the bot has not joined."""
        words = parse_guess(text)

        def move(db: Session) -> Board:
            now = self._clock()
            game = games.last_opened(db, user_id, place, since=0, now=now)
            if game is None:
                raise InputError("You have no game open here. `/practice` starts one.")
            return self._play(words, db, game, now)

        return await coached(await self._database.write(move), self._snapshots)

    async def guess_in(self, press: Press, text: str) -> Board:
        return await self._act(press, partial(self._play, parse_guess(text)))

    async def playable(self, press: Press) -> Game | None:
        """Never waits for a writer, since a modal cannot be deferred."""
        game = await self._database.read(lambda db: _own(db, press))
        return game if game.is_playable(self._clock()) else None

    async def reopen(self, press: Press) -> Board:
        return await self._act(press, board_of)

    async def undo(self, press: Press, seen_version: int) -> Board:
        """Takes back the last step, if it is still the one that the player saw."""

        def take_back(db: Session, game: Game, now: int) -> Board:
            is_stale = game.version != seen_version
            if game.is_playable(now) and game.steps and not is_stale:
                game = games.advance(db, game, game.ladder[:-1], Status.PLAYING)
            return replace(board_of(db, game, now), is_stale=is_stale)

        return await self._act(press, take_back)

    async def hint(self, press: Press, seen_version: int) -> Board:
        """Buys the next stage, but not from an old board, so that a double tap buys one."""
        hint = None
        if (seen := await self.playable(press)) and seen.version == seen_version:
            hint = await self._snapshots.use(seen.word_set, partial(next_hint, seen))

        def buy(db: Session, game: Game, now: int) -> Board:
            if not game.has_hints:
                raise InputError("There are no hints in a duel.")
            is_stale = game.version != seen_version
            if hint and game.is_playable(now) and not is_stale:
                game = games.take_hint(db, game, hint)
            return replace(board_of(db, game, now), is_stale=is_stale)

        return await self._act(press, buy)

    async def give_up(self, press: Press) -> Board:
        def finish(db: Session, game: Game, now: int) -> Board:
            if game.is_playable(now):
                game = _finish(db, game, game.ladder, Status.GAVE_UP, now)
            return board_of(db, game, now)

        return await self._act(press, finish)

    async def claim_share(self, press: Press) -> Board:
        """Succeeds once for a finished game, unless `release_share` hands the claim back."""

        def claim(db: Session, game: Game, now: int) -> Board:
            check_sharing(game, press.place)
            games.set_shared(db, game.id, True)
            return board_of(db, replace(game, is_shared=True), now)

        return await self._act(press, claim)

    async def release_share(self, game_id: int) -> None:
        await self._database.write(lambda db: games.set_shared(db, game_id, False))

    async def _act(self, press: Press, action: Callable[[Session, Game, int], Board]) -> Board:
        """Using a board counts as opening its game, so that `guess` follows the player there."""

        def open_and_act(db: Session) -> Board:
            game, now = _own(db, press), self._clock()
            games.mark_opened(db, game, press.place, now)
            return action(db, game, now)

        return await coached(await self._database.write(open_and_act), self._snapshots)

    def _play(self, words: list[str], db: Session, game: Game, now: int) -> Board:
        if not game.is_playable(now):
            return replace(board_of(db, game, now), is_stale=True)
        target = game.puzzle.end
        turn = play(game.ladder, target, words, self._snapshots.words(db, game.word_set))
        if turn.ladder[-1] == target:
            game = _finish(db, game, turn.ladder, Status.SOLVED, now)
        elif turn.added:
            game = games.advance(db, game, turn.ladder, Status.PLAYING)
        return replace(board_of(db, game, now), turn=turn)


def _own(db: Session, press: Press) -> Game:
    game = games.load(db, press.game_id)
    if game is None:
        raise InputError("That game has been erased. `/daily` or `/practice` opens another.")
    if game.user_id != press.user_id:
        raise InputError("That game is not yours. `/daily` or `/practice` opens your own.")
    return game


def _finish(db: Session, game: Game, ladder: Ladder, status: Status, now: int) -> Game:
    game = games.advance(db, game, ladder, status)
    if daily := game.ranked_in:
        results.record(db, daily, game, now)
        streaks.recount(db, daily.server_id, [game.user_id], now)
        note_finish(db, daily, now)
    elif game.mode is Mode.DUEL:
        settle(db, game.puzzle_id, now)
    return game
