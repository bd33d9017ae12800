"""Playing. Each method is one transaction, and returns only once it has been committed."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.core.calendar import Clock
from bot.core.coach import next_hint
from bot.core.errors import InputError
from bot.core.game import Game, Ladder, Mode, Player, Status, parse_guess, play
from bot.services import streaks
from bot.services.boards import Board, board_of, coached
from bot.services.cards import note_finish
from bot.services.duels import settle
from bot.services.lobby import daily_game
from bot.services.series import Series
from bot.services.vocabularies import Vocabularies
from bot.storage import games, players, results
from bot.storage.database import Database
from bot.storage.session import Session


class Press(NamedTuple):
    """Someone using a game's board. `place` is the server that they are in, if any."""

    game_id: int
    user_id: int
    place: int | None


class GameService:
    def __init__(
        self, database: Database, series: Series, vocabularies: Vocabularies, clock: Clock
    ) -> None:
        self._database = database
        self._series = series
        self._vocabularies = vocabularies
        self._clock = clock

    async def guess(self, player: Player, text: str) -> Board:
        """In the unfinished game last opened here today, or else in the daily."""
        words = parse_guess(text)
        today = await self._series.today(player.server_id)
        async with self._database.write() as db:
            now, server_id, user_id = self._clock(), player.server_id, player.user_id
            game = await games.last_opened(db, user_id, server_id, today.day.starts_at, now)
            if game is None:
                game = await daily_game(db, today, user_id)
                await games.mark_opened(db, game, server_id, now)
            await players.remember(db, player, now)
            board = await self._play(db, game, words, now)
        return await coached(board, self._vocabularies)

    async def guess_elsewhere(self, user_id: int, place: int | None, text: str) -> Board:
        """Where there is no daily: in a DM, or a server that the bot has not joined."""
        words = parse_guess(text)
        async with self._database.write() as db:
            now = self._clock()
            game = await games.last_opened(db, user_id, place, since=0, now=now)
            if game is None:
                raise InputError("You have no game open here. `/practice` starts one.")
            board = await self._play(db, game, words, now)
        return await coached(board, self._vocabularies)

    async def guess_in(self, press: Press, text: str) -> Board:
        words = parse_guess(text)
        async with self._acting(press) as (db, game, now):
            board = await self._play(db, game, words, now)
        return await coached(board, self._vocabularies)

    async def playable(self, press: Press) -> Game | None:
        """Never waits for a writer, since a modal cannot be deferred."""
        async with self._database.glance() as db:
            game = await _own(db, press)
        return game if game.is_playable(self._clock()) else None

    async def reopen(self, press: Press) -> Board:
        async with self._acting(press) as (db, game, now):
            board = await board_of(db, game, now)
        return await coached(board, self._vocabularies)

    async def undo(self, press: Press, seen_version: int) -> Board:
        """Takes back the last step, if it is still the one that the player saw."""
        async with self._acting(press) as (db, game, now):
            is_stale = game.version != seen_version
            if game.is_playable(now) and game.steps and not is_stale:
                game = await games.advance(db, game, game.ladder[:-1], Status.PLAYING)
            board = replace(await board_of(db, game, now), is_stale=is_stale)
        return await coached(board, self._vocabularies)

    async def hint(self, press: Press, seen_version: int) -> Board:
        """Buys the next stage, but not from an old board, so that a double tap buys one."""
        hint = None
        if (seen := await self.playable(press)) and seen.version == seen_version:
            hint = await self._vocabularies.use_snapshot(seen.word_set, partial(next_hint, seen))
        async with self._acting(press) as (db, game, now):
            if game.mode is Mode.DUEL:
                raise InputError("There are no hints in a duel.")
            is_stale = game.version != seen_version
            if hint and game.is_playable(now) and not is_stale:
                game = await games.take_hint(db, game, hint)
            board = replace(await board_of(db, game, now), is_stale=is_stale)
        return await coached(board, self._vocabularies)

    async def give_up(self, press: Press) -> Board:
        async with self._acting(press) as (db, game, now):
            if game.is_playable(now):
                game = await _finish(db, game, game.ladder, Status.GAVE_UP, now)
            board = await board_of(db, game, now)
        return await coached(board, self._vocabularies)

    async def claim_share(self, press: Press) -> Board:
        """Succeeds once for a finished game, unless `release_share` hands the claim back."""
        async with self._acting(press) as (db, game, now):
            if game.is_shared or game.status is Status.PLAYING:
                raise InputError("A result can be shared once, after the finish.")
            if game.is_voided:
                raise InputError("An admin has voided that result.")
            if game.daily and game.daily.server_id != press.place:
                raise InputError("Share it in the server whose puzzle it is.")
            await games.set_shared(db, game.id, True)
            board = await board_of(db, replace(game, is_shared=True), now)
        return await coached(board, self._vocabularies)

    async def release_share(self, game_id: int) -> None:
        async with self._database.write() as db:
            await games.set_shared(db, game_id, False)

    @asynccontextmanager
    async def _acting(self, press: Press) -> AsyncIterator[tuple[Session, Game, int]]:
        """Using a board counts as opening its game, so that `guess` follows the player there."""
        async with self._database.write() as db:
            game, now = await _own(db, press), self._clock()
            await games.mark_opened(db, game, press.place, now)
            yield db, game, now

    async def _play(self, db: Session, game: Game, words: list[str], now: int) -> Board:
        if not game.is_playable(now):
            return replace(await board_of(db, game, now), is_stale=True)
        target = game.puzzle.end
        turn = play(
            game.ladder, target, words, await self._vocabularies.snapshot(db, game.word_set)
        )
        if turn.ladder[-1] == target:
            game = await _finish(db, game, turn.ladder, Status.SOLVED, now)
        elif turn.added:
            game = await games.advance(db, game, turn.ladder, Status.PLAYING)
        return replace(await board_of(db, game, now), turn=turn)


async def _own(db: Session, press: Press) -> Game:
    game = await games.load(db, press.game_id)
    if game is None:
        raise InputError("That game has been erased. `/daily` or `/practice` opens another.")
    if game.user_id != press.user_id:
        raise InputError("That game is not yours. `/daily` or `/practice` opens your own.")
    return game


async def _finish(db: Session, game: Game, ladder: Ladder, status: Status, now: int) -> Game:
    game = await games.advance(db, game, ladder, status)
    if daily := game.ranked_in:
        await results.record(db, daily, game, now)
        await streaks.recount(db, daily.server_id, [game.user_id], now)
        await note_finish(db, daily, now)
    elif game.mode is Mode.DUEL:
        await settle(db, game.puzzle_id, now)
    return game
