"""Building the one view of a board, which chat and the web both draw."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from bot.db.errors import StorageError
from bot.features.play.rules.view import BoardView, Markup, SharedResult
from bot.features.play.service.boards import Board
from bot.features.play.service.modes import Modes
from bot.features.play.view.finish import finish_of, next_games, notes_on_result
from bot.features.play.view.meanings import meaning_lines, words_to_explain
from bot.features.play.view.playing import playing_of
from bot.features.play.wording import difficulty_name
from bot.locales import in_public
from bot.locales.dates import short_date
from bot.runtime.workers import BusyError, TooMuchWorkError

AddToBoard = Callable[[Board, BoardView], Awaitable[None]]


class BoardViews:
    """A game's own mode adds to its view first. `additions` are called for every game."""

    def __init__(self, modes: Modes) -> None:
        self.additions: list[AddToBoard] = []
        self._modes = modes

    async def of(self, board: Board, markup: Markup) -> BoardView:
        words, language, blocked = words_to_explain(board), board.game.language, board.blocked
        meanings = await to_thread(meaning_lines, words, language, blocked, markup) if words else {}
        view = _usual_view(board, markup, meanings)
        for add in [self._modes[board.game.mode.key].add_to_board, *self.additions]:
            # The move is saved already, so the board is shown without a part that fails.
            with suppress(BusyError, StorageError, TooMuchWorkError):
                await add(board, view)
        return view


def _usual_view(board: Board, markup: Markup, meanings: Mapping[str, str]) -> BoardView:
    """Fields are listed one by one, so that the answer is never sent by accident."""
    game = board.game
    with in_public():
        shared = SharedResult(game.name)
    view = BoardView(
        markup=markup,
        game_id=game.id,
        version=game.version,
        status=game.status,
        language=game.language,
        ladder=game.ladder,
        target=game.puzzle.end,
        par=game.puzzle.par,
        hints=game.hints,
        is_stale=board.is_stale,
        title=game.name,
        date=short_date(game.daily.day.date) if game.daily else None,
        difficulty=None if game.has_clues else difficulty_name(game.puzzle),
        theme=game.daily.title if game.daily else None,
        shared=shared,
    )
    if board.is_playable:
        view.play = playing_of(board, markup, meanings)
    else:
        view.finish = finish_of(board, markup, meanings)
        view.notes = notes_on_result(game)
        view.next_games = next_games(board)
    return view
