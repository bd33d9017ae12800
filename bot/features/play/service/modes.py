"""A way to play. A feature declares its own as a subclass, and overrides what differs."""

from collections.abc import Iterable
from typing import ClassVar

from bot.db.session import Session
from bot.features.play.rules.game import Game, OpenPuzzle
from bot.features.play.rules.modes import ModeRules
from bot.features.play.rules.requests import GameRequest, OpenPuzzleSearch, Visitor
from bot.features.play.rules.view import Action, BoardView, HomeChoices
from bot.features.play.service.boards import Board


class Mode(ModeRules):
    # The names by which the web board asks it to `open` a game.
    requests: ClassVar[tuple[str, ...]] = ()
    # The web board opens it where there is no server's daily.
    replaces_daily = False

    async def open(self, visitor: Visitor, request: GameRequest) -> Board:
        raise NotImplementedError

    def after_move(self, db: Session, game: Game, now: int) -> None:
        """Runs in the transaction of a step or an undo that does not end the game."""

    def after_finish(self, db: Session, game: Game, now: int) -> None:
        """Runs in the transaction in which one of its games is solved or given up."""

    def after_ban(self, db: Session, server_id: int, now: int) -> None:
        """Runs in the transaction that bans someone from a server's standings, or ends a ban."""

    def open_puzzles(self, db: Session, search: OpenPuzzleSearch) -> Iterable[OpenPuzzle]:
        """Finds those of its puzzles that the solver and new games must not give away."""
        return ()

    def spoiler_warning(self, spoiled: OpenPuzzle) -> tuple[str, Action | None]:
        """Says which of its `open_puzzles` an answer would give away, and offers to play it."""
        raise NotImplementedError

    async def add_to_board(self, board: Board, view: BoardView) -> None:
        """Adds to the view of one of its games, or changes it."""

    async def add_to_home(self, visitor: Visitor, home: HomeChoices) -> None:
        """Adds the games of this mode that the visitor can play now."""

    async def stats_line(self, server_id: int, user_id: int) -> str | None:
        """Its line in a player's `stats`, if it has one."""
        return None


Modes = dict[str, Mode]  # By their keys. Each feature adds its own, with `Play.add_mode`.
