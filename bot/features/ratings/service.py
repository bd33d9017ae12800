"""Opening a rated game, and moving its player's rating at the finish."""

from functools import partial

from bot.db.session import Session
from bot.features.play.rules.game import Game
from bot.features.play.service.boards import Board, BoardService
from bot.features.play.service.lobby import begin_practice
from bot.features.play.service.puzzles import PuzzleService
from bot.features.ratings import store
from bot.features.ratings.rules import Candidate, RatedGame, draw_for, is_win
from bot.features.words.store import blocked_words
from bot.runtime.context import Runtime


class RatingService:
    def __init__(self, runtime: Runtime, puzzles: PuzzleService, boards: BoardService) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._puzzles = puzzles
        self._boards = boards

    async def rating_of(self, user_id: int) -> int:
        """Someone who has finished no rated game has the first rating."""
        return (await self._database.read(lambda db: store.rating_of(db, user_id))).value

    async def rated_game(self, game: Game) -> RatedGame | None:
        return await self._database.read(lambda db: store.rated_game(db, game.id))

    async def open(self, user_id: int, server_id: int | None, language: str | None) -> Board:
        """Resumes the player's rated game in this place, so that asking again avoids no loss.

        If there is none, it begins one. `language` is for a place that has no settings.
        """

        def resume_or_begin(candidate: Candidate | None, db: Session) -> Board | None:
            game, now = _game_to_resume(db, user_id, server_id), self._clock()
            if game is None:
                if candidate is None:
                    return None
                game = begin_practice(db, user_id, server_id, candidate.drawn)
                if not candidate.is_repeat:
                    store.add_game(db, game, candidate.rating)
            return self._boards.open(db, game, server_id, now)

        candidate, owners = None, (user_id, server_id or user_id)
        while not (
            board := await self._database.write(partial(resume_or_begin, candidate), *owners)
        ):
            draw = partial(draw_for, await self.rating_of(user_id))
            candidate = await self._puzzles.draw_practice(draw, server_id, user_id, language)
        return await self._boards.with_review(board)


def record_result(db: Session, game: Game) -> None:
    if rated := store.rated_game(db, game.id):
        before = store.locked_rating(db, game.user_id)
        store.save_result(db, game, before, before.after(rated.puzzle_rating, is_win(game)))


def _game_to_resume(db: Session, user_id: int, server_id: int | None) -> Game | None:
    """A game stops being rated, and is not offered again, once its server blocks an end of it."""
    for game in store.open_games(db, user_id):
        if game.server_id == server_id:
            start, end = game.puzzle.start, game.puzzle.end
            if blocked_words(db, server_id, game.puzzle).isdisjoint([start, end]):
                return game
            store.make_unrated(db, game)
    return None
