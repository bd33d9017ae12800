"""A board's view as JSON. scripts/types.js describes the same shapes."""

from asyncio import to_thread
from collections.abc import Callable
from dataclasses import asdict

from bot.features.hunts.rules import Hunt, is_climb
from bot.features.play.rules.modes import ARCHIVE, DAILY
from bot.features.play.rules.requests import GameRequest, Visitor
from bot.features.play.rules.view import Action, BoardView, Finish, Playing
from bot.features.play.service.boards import Board
from bot.features.play.service.lobby import LobbyService
from bot.features.play.view.builder import BoardViews
from bot.features.webboard.service.lookups import Lookups
from bot.features.webboard.web.route_map import map_view
from bot.features.webboard.web.wording import PlainText, spellings
from bot.locales import _, ngettext
from bot.runtime.clock import Clock
from bot.sources.languages import language_of, or_english

Json = dict[str, object]
ShareText = Callable[[Board, BoardView, Visitor], str]

NEED_A_DAILY = (DAILY, ARCHIVE)


def choices(actions: list[Action], visitor: Visitor) -> list[Json]:
    """Those of the actions that open a game for this visitor."""
    return [
        {"label": action.label, "detail": action.detail, "request": asdict(action.request)}
        for action in actions
        if action.request and (visitor.player or action.request.mode not in NEED_A_DAILY)
    ]


class JsonViews:
    def __init__(
        self,
        clock: Clock,
        views: BoardViews,
        lobby: LobbyService,
        lookups: Lookups,
        share_text: ShareText,
    ) -> None:
        self._clock = clock
        self._views = views
        self._lobby = lobby
        self._lookups = lookups
        self._share_text = share_text

    async def of(self, board: Board, visitor: Visitor) -> Json:
        game, view = board.game, await self._views.of(board, PlainText(self._clock()))
        answer = view.finish.answer if view.finish else None
        # A game that belongs to no server cannot know of the daily in the visitor's.
        player = visitor.player if view.finish and not game.server_id else None
        if player and await self._lobby.has_finished_daily(player):
            view.next_games = [
                each for each in view.next_games if each.request != GameRequest(DAILY)
            ]
        return {
            "id": view.game_id,
            "version": view.version,
            "hints": view.hints,
            "title": view.title,
            "date": view.date,
            "difficulty": view.difficulty,
            "theme": view.theme,
            "target": view.target,
            "par": view.par,
            "ladder": view.ladder,
            "language": view.language,
            "spellings": spellings([*view.ladder, view.target, *(answer or ())], view.language),
            "is_voided": game.is_voided,
            "is_shared": game.is_shared,
            "is_stale": view.is_stale,
            "shows_other_players": game.shows_other_players,
            "is_hunt": is_climb(game),
            "play": view.play and await self._play(board, view.play),
            "finish": view.finish and self._finish(board, view, view.finish, visitor),
        }

    async def map_of(self, hunt: Hunt) -> Json:
        return await to_thread(map_view, hunt, PlainText(self._clock()))

    async def _play(self, board: Board, play: Playing) -> Json:
        cost = play.hint_cost
        return {
            "alphabet": await self._lookups.alphabet(board.game),
            "keyboard": language_of(or_english(board.game.language)).keyboard,
            "refusal": play.refusal,
            "hint": play.hint,
            "clue": _("Clue: {clue}", clue=play.clues[0]) if play.clues else play.why_no_clue,
            "has_hints": play.has_hints,
            "can_hint": play.can_hint,
            "hint_cost": ngettext("−{n} pt", "−{n} pts", cost) if cost else None,
            "cost_of_giving_up": play.cost_of_giving_up,
            "day_ends_in": self._seconds_until(play.day_ends_at),
            "closes_in": self._seconds_until(play.closes_at),
        }

    def _finish(self, board: Board, view: BoardView, finish: Finish, visitor: Visitor) -> Json:
        has_result = finish.can_share or (board.game.is_shared and not board.game.is_voided)
        has_channel = visitor.channel_id is not None and visitor.has_daily
        share = None
        if has_result:
            text = self._share_text(board, view, visitor)
            share = {"text": text, "can_post": has_channel and finish.can_share}
        return {
            "status": view.status if view.is_finished else "closed",
            "heading": finish.heading,
            "is_a_win": finish.is_a_win,
            "summary": finish.summary,
            "notes": view.notes,
            "marks": finish.marks,
            "lesson": finish.lesson,
            "best": finish.answer,
            "meanings": finish.meanings,
            "crowd": view.crowd,
            "figures": [{"value": each.value, "label": each.label} for each in view.figures],
            "tables": view.tables,
            "ladders": [
                {"title": each.title, "words": each.words}
                for each in view.ladders
                if not each.is_sensitive
            ],
            "share": share,
            "next_puzzle_in": self._seconds_until(finish.next_puzzle_at),
            "next": choices([*view.open_games, *view.next_games], visitor),
        }

    def _seconds_until(self, moment: int | None) -> int | None:
        return moment - self._clock() if moment else None
