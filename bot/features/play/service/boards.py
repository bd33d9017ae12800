"""Gathering what a board shows."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from bot.db.session import Session
from bot.features.play.rules.coach import Caveats, Review, caveats, review
from bot.features.play.rules.game import Daily, Game, Mode, Status
from bot.features.play.rules.moves import Turn
from bot.features.play.service.snapshots import Snapshots
from bot.features.play.store import dailies, games
from bot.runtime.workers import BusyError, TooMuchWorkError

T = TypeVar("T")

# Takes a game and the time, and returns a value that another feature wants on the board, or None.
BoardExtra = Callable[[Session, Game, int], object]


@dataclass(frozen=True, slots=True)
class Board:
    """A game after an action, such as a guess, whose outcome is `turn`.

    `is_stale` means that the action came too late. `previous_game` is the player's game of the
    previous daily, while they can still finish it.
    """

    game: Game
    is_playable: bool
    is_todays: bool
    previous_game: Game | None = None
    extras: tuple[object, ...] = ()
    caveats: Caveats | None = None
    review: Review | None = None
    turn: Turn | None = None
    is_stale: bool = False

    def extra(self, kind: type[T]) -> T | None:
        """The value of this type that another feature has added."""
        return next((each for each in self.extras if isinstance(each, kind)), None)


class BoardService:
    def __init__(self, snapshots: Snapshots) -> None:
        self.extras: list[BoardExtra] = []
        self._snapshots = snapshots

    def of(self, db: Session, game: Game, now: int) -> Board:
        """Reads a game's board in the caller's transaction. `with_review` completes it."""
        daily = game.ranked_in
        return Board(
            game,
            game.is_playable(now),
            is_todays=daily is not None and now < daily.day.ends_at,
            previous_game=_previous_game(db, daily, game.user_id, now) if daily else None,
            extras=tuple(extra(db, game, now) for extra in self.extras),
        )

    async def with_review(self, board: Board) -> Board:
        """Adds what takes a search: a finished game's review, or the caveats of a hint."""
        game, search = board.game, partial(self._snapshots.use, board.game.word_set)
        with suppress(BusyError, TooMuchWorkError):  # The move is saved, so show it regardless.
            if game.status is not Status.PLAYING:
                return replace(board, review=await search(partial(review, game)))
            if game.hint:
                return replace(board, caveats=await search(partial(caveats, game, game.hint)))
        return board


def _previous_game(db: Session, daily: Daily, user_id: int, now: int) -> Game | None:
    if now >= daily.day.previous_closes_at:
        return None
    previous = dailies.daily(db, daily.server_id, daily.day.number - 1)
    game = games.latest(db, previous.puzzle_id, user_id, Mode.DAILY) if previous else None
    return game if game and game.is_playable(now) else None
