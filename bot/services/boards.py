"""Gathering what a board shows."""

from dataclasses import dataclass, replace
from functools import partial

from bot.core.coach import Caveats, Review, caveats, review
from bot.core.duel import Duel, DuelStatus
from bot.core.game import Daily, Game, Mode, Status, Turn
from bot.core.streaks import Streak
from bot.db.session import Session
from bot.services import streaks
from bot.services.days import catch_up
from bot.services.snapshots import Snapshots
from bot.storage import days, duels, games, players


@dataclass(frozen=True, slots=True)
class Duelist:
    """A quiet word may be played in private, but is not put in front of others."""

    name: str
    game: Game
    played_quiet_word: bool = False


@dataclass(frozen=True, slots=True)
class DuelView:
    """`duelists` is the challenger and then the opponent, once the duel has been accepted."""

    duel: Duel
    status: DuelStatus
    duelists: tuple[Duelist, ...]


@dataclass(frozen=True, slots=True)
class Board:
    """A game after an action. `turn` is what a guess did; `is_stale`, that the action came late.

    `leftover` is the player's game of the daily before, while they can still finish it.
    """

    game: Game
    is_playable: bool
    is_todays: bool
    streak: Streak | None = None
    duel: DuelView | None = None
    leftover: Game | None = None
    caveats: Caveats | None = None
    review: Review | None = None
    turn: Turn | None = None
    is_stale: bool = False


def board_of(db: Session, game: Game, now: int) -> Board:
    """Inside the caller's transaction. `coached` completes it afterwards."""
    daily = game.ranked_in
    board = Board(game, game.is_playable(now), daily is not None and now < daily.day.ends_at)
    if game.mode is Mode.DUEL:
        duel = duels.of_puzzle(db, game.puzzle_id)
        return replace(board, duel=duel_view(db, duel, now))
    if daily is None:
        return board
    if game.status is not Status.PLAYING:
        today = catch_up(db, daily.server_id, now)
        streak = streaks.current(db, daily.server_id, game.user_id, today, now)
        board = replace(board, streak=streak)
    return replace(board, leftover=_leftover(db, daily, game.user_id, now))


async def coached(board: Board, snapshots: Snapshots) -> Board:
    """With the parts that take a search."""
    game, search = board.game, partial(snapshots.use, board.game.word_set)
    if board.duel and board.duel.status is DuelStatus.DONE:
        board = replace(board, duel=await screened(board.duel, snapshots))
    if game.status is not Status.PLAYING:
        return replace(board, review=await search(partial(review, game)))
    if game.hint:
        return replace(board, caveats=await search(partial(caveats, game, game.hint)))
    return board


async def screened(view: DuelView, snapshots: Snapshots) -> DuelView:
    """For showing its ladders: it says who played a word that its own list calls quiet."""
    if not view.duelists:  # Both have erased their data.
        return view
    quiet = await snapshots.use(view.duelists[0].game.word_set, lambda words: words.quiet)
    duelists = [
        replace(each, played_quiet_word=not quiet.isdisjoint(each.game.ladder))
        for each in view.duelists
    ]
    return replace(view, duelists=tuple(duelists))


def _leftover(db: Session, daily: Daily, user_id: int, now: int) -> Game | None:
    if now >= daily.day.previous_closes_at:
        return None
    previous = days.daily(db, daily.server_id, daily.day.number - 1)
    game = games.latest(db, previous.puzzle_id, user_id, Mode.DAILY) if previous else None
    return game if game and game.is_playable(now) else None


def duel_view(db: Session, duel: Duel, now: int) -> DuelView:
    duelists = [
        Duelist(players.name(db, duel.server_id, user_id), game)
        for user_id in duel.user_ids
        if duel.puzzle_id and (game := games.latest(db, duel.puzzle_id, user_id, Mode.DUEL))
    ]
    return DuelView(duel, duel.status_at(now), tuple(duelists))
