"""What a rating adds to practice."""

from collections.abc import Iterator

from bot.db.session import Session
from bot.features.play import actions
from bot.features.play.mode import PracticeMode
from bot.features.play.rules.game import Game, OpenPuzzle
from bot.features.play.rules.modes import PRACTICE
from bot.features.play.rules.requests import OpenPuzzleSearch, Visitor
from bot.features.play.rules.view import Action, BoardView, HomeChoices
from bot.features.play.service.boards import Board
from bot.features.play.service.lobby import LobbyService
from bot.features.play.store.privacy import PRACTICE_KEPT_FOR
from bot.features.ratings import store
from bot.features.ratings.rules import is_win
from bot.features.ratings.service import RatingService, record_result
from bot.locales import _


class RatedPracticeMode(PracticeMode):
    """It takes the place of play's practice mode, so a rated game is kept like any practice."""

    def __init__(self, lobby: LobbyService, ratings: RatingService) -> None:
        super().__init__(lobby)
        self._ratings = ratings

    def after_finish(self, db: Session, game: Game, now: int) -> None:
        record_result(db, game)

    def open_puzzles(self, db: Session, search: OpenPuzzleSearch) -> Iterator[OpenPuzzle]:
        """A rated game is guarded from its own player, everywhere, and from nobody else."""
        for game in store.open_games(db, search.user_id):
            if search.match(game.puzzle.start, game.puzzle.end):
                yield OpenPuzzle(
                    PRACTICE,
                    game.id,
                    game.server_id,
                    game.puzzle_id,
                    game.puzzle,
                    closes_at=game.opened_at + PRACTICE_KEPT_FOR,
                    is_unfinished=True,
                )

    def spoiler_warning(self, spoiled: OpenPuzzle) -> tuple[str, Action | None]:
        warning = _("That would give away your rated puzzle.")
        return warning, actions.play(actions.OPEN.of(spoiled.id))

    async def add_to_board(self, board: Board, view: BoardView) -> None:
        if (rated := await self._ratings.rated_game(board.game)) is None:
            return
        view.difficulty = " · ".join(filter(None, [_("Rated"), view.difficulty]))
        if not is_win(board.game):
            view.notes.append(_("To win a rated puzzle, solve it at par with no hints."))
        if view.play:
            view.play.cost_of_giving_up = _("It counts as a loss, and I will show you the answer.")
        if rated.rating is not None and rated.change is not None:
            _add_result(view, rated.rating, rated.change)

    async def add_to_home(self, visitor: Visitor, home: HomeChoices) -> None:
        rating = await self._ratings.rating_of(visitor.user_id)
        detail = _("A puzzle at your level: {rating}", rating=rating)
        home.practice.append(actions.practice(_("Rated practice"), detail))
        await super().add_to_home(visitor, home)


def _add_result(view: BoardView, rating: int, change: int) -> None:
    """The rating goes in a note, which both front ends show at the top of the finish."""
    signed, strong = f"{change:+}".replace("-", "−"), view.markup.strong(str(rating))
    view.notes.insert(0, _("Your rating: {rating} ({change})", rating=strong, change=signed))
    for at, offer in enumerate(view.next_games):
        if offer.request and offer.request.mode == PRACTICE:  # The next game is rated too.
            view.next_games[at] = actions.practice(offer.label, _("A puzzle at your level"))
