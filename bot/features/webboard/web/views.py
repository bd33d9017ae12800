"""A board as the page gets it. scripts/types.js describes the same shapes.

Nothing is copied from a game wholesale, since a game holds its answer.
"""

from collections.abc import Awaitable, Callable

from bot.features.play.rules.game import Game, Mode
from bot.features.play.service.boards import Board
from bot.features.play.wording import difficulty_name, mode_name
from bot.features.webboard.rules import Visitor
from bot.features.webboard.service.lookups import Lookups
from bot.features.webboard.web import wording
from bot.features.webboard.web.additions import PageAdditions
from bot.features.webboard.web.finish import finish_view, what_next
from bot.locales.dates import short_date
from bot.runtime.clock import Clock
from bot.sources.languages import language_of, or_english

Json = dict[str, object]


class Views:
    """Other features add to a view through `decorators`."""

    def __init__(
        self, clock: Clock, lookups: Lookups, share_text: Callable[[Board, Visitor], str]
    ) -> None:
        self.decorators: list[Callable[[Board, PageAdditions], Awaitable[None]]] = []
        self._clock = clock
        self._lookups = lookups
        self._share_text = share_text

    async def of(self, board: Board, visitor: Visitor) -> Json:
        game, additions = board.game, PageAdditions()
        for decorate in self.decorators:
            await decorate(board, additions)
        named = [*game.ladder, game.puzzle.end, *(board.answer if game.shows_answer else ())]
        view: Json = {
            "id": game.id,
            "version": game.version,
            "hints": game.hints,
            "title": additions.title or mode_name(game),
            "date": short_date(game.daily.day.date) if game.daily else None,
            "difficulty": None if game.has_clues else difficulty_name(game.puzzle),
            "theme": game.daily.title if game.daily else None,
            "target": game.puzzle.end,
            "par": game.puzzle.par,
            "ladder": game.ladder,
            "language": game.language,
            "spellings": wording.spellings(named, game.language),
            "is_voided": game.is_voided,
            "is_shared": game.is_shared,
            "is_stale": board.is_stale,
            "has_company": game.has_company,
            "is_hunt": game.mode is Mode.HUNT,
            "play": None,
            "finish": None,
        }
        if board.is_playable:
            return view | {"play": await self._play(board, additions)}
        return view | {"finish": await self._finish(board, visitor, additions)}

    async def _play(self, board: Board, additions: PageAdditions) -> Json:
        game, turn, daily = board.game, board.turn, board.game.ranked_in
        return {
            "alphabet": await self._lookups.alphabet(game),
            "keyboard": language_of(or_english(game.language)).keyboard,
            "refusal": wording.refusal(turn, game.language) if turn else None,
            "hint": _hint(board),
            "clue": wording.clue(game, board.clues) if board.clues else None,
            "has_hints": game.has_hints,
            "can_hint": game.has_hints and not (game.hint and game.hint.is_last_for(game.ladder)),
            "hint_cost": wording.hint_cost(game),
            "cost_of_giving_up": additions.cost_of_giving_up or wording.cost_of_giving_up(game),
            "day_ends_in": daily.day.ends_at - self._clock() if daily else None,
            "closes_in": game.closes_at - self._clock() if game.closes_at else None,
        }

    async def _finish(self, board: Board, visitor: Visitor, additions: PageAdditions) -> Json:
        game = board.game
        ends_at = game.daily.day.ends_at if game.daily and board.is_todays else None
        ends_at = ends_at or additions.next_puzzle_at
        return finish_view(board, additions) | {
            "share": self._share(board, visitor) if _has_result(game) else None,
            "next_puzzle_in": ends_at - self._clock() if ends_at else None,
            "next": what_next(board, visitor, additions),
        }

    def _share(self, board: Board, visitor: Visitor) -> Json:
        has_channel = visitor.channel_id is not None and visitor.has_daily
        return {
            "text": self._share_text(board, visitor),
            "can_post": has_channel and board.game.is_shareable,
        }


def _has_result(game: Game) -> bool:
    return game.is_shareable or (game.is_shared and not game.is_voided)


def _hint(board: Board) -> Json | None:
    """The first stage gives the place alone. The word is sent only once it is paid for."""
    game, hint = board.game, board.hint
    if hint is None:
        return None
    leads_on = hint.next_word not in game.ladder
    return {
        "text": wording.advice(game, hint, board.caveats),
        "position": hint.position if leads_on else None,
        "letter": hint.next_word[hint.position] if leads_on and hint.stage == 2 else None,
    }
