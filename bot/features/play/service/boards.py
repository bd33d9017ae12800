"""Gathering what a board shows."""

from asyncio import to_thread
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from bot.db.errors import StorageError
from bot.db.session import Session
from bot.features.play.rules.coach import (
    Caveats,
    Clues,
    Review,
    answer_to,
    caveats,
    clues_along,
    masked_ladder,
    review,
    review_at_par,
    way_on,
)
from bot.features.play.rules.errors import PlayError
from bot.features.play.rules.game import Daily, Game, Hint, Ladder, Status
from bot.features.play.rules.letters import letters_to_offer, needs_words
from bot.features.play.rules.modes import DAILY
from bot.features.play.rules.moves import Turn
from bot.features.play.service.snapshots import Snapshots
from bot.features.play.store import dailies, games
from bot.features.words.store import all_blocked_words
from bot.runtime.workers import BusyError, TooMuchWorkError
from bot.sources.languages import clues


@dataclass(frozen=True, slots=True)
class Board:
    """A game after an action, such as a guess, whose outcome is `turn`.

    `is_stale` means that the action came too late. `previous_game` is the player's game of the
    previous daily, while they can still finish it. `missed` is the number of a past daily to offer.
    `blocked` has the server's blocked words, which hints, answers, meanings and clues avoid.
    """

    game: Game
    is_playable: bool
    is_todays: bool
    previous_game: Game | None = None
    caveats: Caveats | None = None
    clues: Clues | None = None
    review: Review | None = None
    turn: Turn | None = None
    is_stale: bool = False
    missed: int | None = None
    has_finished_today: bool = False
    blocked: frozenset[str] = frozenset()
    other_hint: Hint | None = None
    other_answer: Ladder | None = None
    letters: Sequence[str] = ()

    @property
    def hint(self) -> Hint | None:
        hint = self.other_hint or self.game.hint
        return None if hint and hint.next_word in self.blocked else hint

    @property
    def answer(self) -> Ladder:
        return self.other_answer or masked_ladder(self.game.puzzle.ladder, self.blocked)


class BoardService:
    def __init__(self, snapshots: Snapshots) -> None:
        self._snapshots = snapshots

    def of(self, db: Session, game: Game, now: int) -> Board:
        """Reads a game's board in the caller's transaction. `with_review` completes it."""
        daily, server_id, is_playable = game.ranked_in, game.server_id, game.is_playable(now)
        blocked, missed, has_finished_today = frozenset[str](), None, False
        is_todays = daily is not None and now < daily.day.ends_at
        if server_id and (game.hint or game.has_clues or not is_playable):
            blocked = all_blocked_words(db, server_id, game.language)
        if server_id and not is_playable:
            missed = dailies.newest_missed(db, server_id, game.user_id, now)
            has_finished_today = is_todays or has_finished_daily(db, server_id, game.user_id, now)
        return Board(
            game,
            is_playable,
            is_todays=is_todays,
            previous_game=_previous_game(db, daily, game.user_id, now) if daily else None,
            missed=missed,
            has_finished_today=has_finished_today,
            blocked=blocked - {*game.ladder, game.puzzle.end},
        )

    def open(self, db: Session, game: Game, server_id: int | None, now: int) -> Board:
        """Does what `of` does, and makes it the game that `guess` plays in that place."""
        games.mark_opened(db, game, server_id, now)
        return self.of(db, game, now)

    async def with_review(self, board: Board) -> Board:
        """Adds what takes a search: the letters to offer, a review, a hint's caveats and clues."""
        with suppress(BusyError, StorageError, TooMuchWorkError):  # The move is saved regardless.
            if board.is_playable:
                board = replace(board, letters=await self._letters(board.game))
            if board.game.status is not Status.PLAYING:
                board = await self._reviewed(board)
            elif board.game.hint:
                board = await self._with_caveats(board, board.game.hint)
            if board.game.has_clues and board.is_playable:
                board = await self._with_clues(board)
        return board

    async def _letters(self, game: Game) -> list[str]:
        word, alphabet = game.ladder[-1], await self._snapshots.alphabet(game.word_set)
        if not needs_words(alphabet):
            return letters_to_offer(word, alphabet, ())
        words = await self._snapshots.load(game.word_set)
        return await to_thread(letters_to_offer, word, alphabet, words)

    async def _with_clues(self, board: Board) -> Board:
        game = board.game
        try:
            way = await self._snapshots.use(game, partial(way_on, game, board.blocked))
        except PlayError:
            return replace(board, clues=Clues(()))
        return replace(board, clues=clues_along(way, game, board.blocked, await to_thread(clues)))

    async def _reviewed(self, board: Board) -> Board:
        game, blocked = board.game, board.blocked
        search = partial(self._snapshots.use, game)
        words = await self._snapshots.load(game.word_set)
        found = review_at_par(game, words.quiet) or await search(partial(review, game, blocked))
        board = replace(board, review=found)
        if blocked.isdisjoint(game.puzzle.ladder):
            return board
        return replace(board, other_answer=await search(partial(answer_to, game.puzzle, blocked)))

    async def _with_caveats(self, board: Board, hint: Hint) -> Board:
        game, search = board.game, partial(self._snapshots.use, board.game)
        if hint.next_word in board.blocked:
            try:
                way = await search(partial(way_on, game, board.blocked))
            except PlayError:
                return board
            hint = replace(hint, next_word=way[1])
            board = replace(board, other_hint=hint)
        return replace(board, caveats=await search(partial(caveats, game, hint, board.blocked)))


def has_finished_daily(db: Session, server_id: int, user_id: int, now: int) -> bool:
    """Whether the player has finished today's daily in this server."""
    today = dailies.current_daily(db, server_id, now)
    return today is not None and games.has_finished(db, today.puzzle_id, user_id, DAILY)


def playable_daily(db: Session, server_id: int, user_id: int, number: int, now: int) -> Game | None:
    """The player's game of that daily, if they have begun it and can still play it."""
    daily = dailies.daily(db, server_id, number)
    game = games.latest(db, daily.puzzle_id, user_id, DAILY) if daily else None
    return game if game and game.is_playable(now) else None


def _previous_game(db: Session, daily: Daily, user_id: int, now: int) -> Game | None:
    if now >= daily.day.previous_closes_at:
        return None
    return playable_daily(db, daily.server_id, user_id, daily.day.number - 1, now)
