"""Gathering what a board shows, inside the caller's transaction."""

from asyncio import to_thread
from dataclasses import dataclass

from bot.core.coach import Caveats, Review, caveats, review
from bot.core.duel import Duel, DuelStatus
from bot.core.game import Daily, Game, Mode, Status, Turn
from bot.core.scoring import Streak
from bot.services import streaks
from bot.services.series import Series
from bot.storage import days, duels, games, players
from bot.storage.database import Session


@dataclass(frozen=True, slots=True)
class Duelist:
    name: str
    game: Game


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
    caveats: Caveats | None
    review: Review | None
    streak: Streak | None
    duel: DuelView | None
    leftover: Game | None
    turn: Turn | None = None
    is_stale: bool = False


async def board_of(db: Session, series: Series, game: Game, now: int) -> Board:
    daily, noted, reviewed, streak, duel = game.ranked_in, None, None, None, None
    if game.status is not Status.PLAYING:
        reviewed = await to_thread(review, game, await series.words(db, game.word_set))
        if daily:
            streak = await streaks.current(db, daily.server_id, game.user_id, now)
    elif game.hint:
        noted = await to_thread(caveats, game, game.hint, await series.words(db, game.word_set))
    if game.mode is Mode.DUEL:
        duel = await duel_view(db, await duels.of_puzzle(db, game.puzzle_id), now)
    is_todays = daily is not None and now < daily.day.ends_at
    leftover = await _leftover(db, daily, game.user_id, now) if daily else None
    return Board(game, game.is_playable(now), is_todays, noted, reviewed, streak, duel, leftover)


async def _leftover(db: Session, daily: Daily, user_id: int, now: int) -> Game | None:
    if now >= daily.day.previous_closes_at:
        return None
    previous = await days.daily(db, daily.server_id, daily.day.number - 1)
    game = await games.latest(db, previous.puzzle_id, user_id, Mode.DAILY) if previous else None
    return game if game and game.is_playable(now) else None


async def duel_view(db: Session, duel: Duel, now: int) -> DuelView:
    duelists = [
        Duelist(await players.name(db, duel.server_id, user_id), game)
        for user_id in duel.user_ids
        if duel.puzzle_id and (game := await games.latest(db, duel.puzzle_id, user_id, Mode.DUEL))
    ]
    return DuelView(duel, duel.status_at(now), tuple(duelists))
