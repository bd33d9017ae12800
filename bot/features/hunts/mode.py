"""A climb of a hunt as a way to play."""

from bot.features.hunts.rules import HUNT
from bot.features.hunts.service import HuntService
from bot.features.play.rules.requests import GameRequest, Visitor
from bot.features.play.rules.view import BoardView
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction
from bot.features.play.service.modes import Mode
from bot.locales import _


class HuntMode(Mode):
    """One more climb of a finished puzzle, by a new route."""

    key = HUNT
    requests = (HUNT,)
    is_replayable = is_global = True
    is_shareable = has_hints = has_stars = shows_answer = shows_other_players = False

    def __init__(self, hunts: HuntService) -> None:
        self._hunts = hunts

    @classmethod
    def name(cls, number: int, has_clues: bool) -> str:
        return _("Route hunt")

    async def open(self, visitor: Visitor, request: GameRequest) -> Board:
        return await self._hunts.climb(GameAction(request.game, visitor.user_id, visitor.server_id))

    async def add_to_board(self, board: Board, view: BoardView) -> None:
        if view.play:
            view.play.cost_of_giving_up = _(
                "I will reveal every word, which ends your hunt. Your result will not change."
            )
