"""The routes that open a game."""

from collections.abc import Mapping
from typing import Literal

from aiohttp import web

from bot.engine.tokens import one_word
from bot.features.hunts.service import HuntService
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction, GameService
from bot.features.play.service.lobby import LobbyService
from bot.features.webboard.rules import AccessError, AccessFault, Visitor
from bot.features.webboard.service.sessions import SessionService
from bot.features.webboard.web.access import Door, Number, token_of
from bot.features.webboard.web.additions import Opener
from bot.features.webboard.web.texts import page_texts
from bot.features.webboard.web.views import Views
from bot.locales import language
from bot.web.exchange import Body, answer, read_body
from bot.web.site import Site


class Visit(Body):
    """An Activity opens the game that Play was just pressed for, if any. Next come `game`, and
    then the daily. If the page's `language` is not the player's, the answer brings new texts.
    """

    game: Number | None = None
    is_activity: bool = False
    language: str | None = None


class NewGame(Body):
    """A hunt follows `game`, and a pair goes from `start` to `end`."""

    mode: Literal["daily", "practice", "archive", "clues", "pair", "world", "hunt"]
    game: Number = 0
    length: Number | None = None
    par: Number | None = None
    number: Number = 0
    start: str = ""
    end: str = ""


class LobbyRoutes:
    def __init__(
        self,
        site: Site,
        door: Door,
        sessions: SessionService,
        lobby: LobbyService,
        games: GameService,
        hunts: HuntService,
        openers: Mapping[str, Opener],
        views: Views,
    ) -> None:
        self._hunts = hunts
        self._openers = openers
        self._door = door
        self._sessions = sessions
        self._lobby = lobby
        self._games = games
        self._views = views
        site.app.add_routes(
            [web.post("/api/visit", self._visit), web.post("/api/games", self._new)]
        )

    async def _visit(self, request: web.Request) -> web.Response:
        visitor = await self._door.enter(token_of(request), "visit")
        visit = await read_body(request, Visit)
        if visit.game is not None:
            await self._door.check(token_of(request), visit.game)
        launched = await self._sessions.take_launch(visitor) if visit.is_activity else None
        if game_id := launched or visit.game:
            action = GameAction(game_id, visitor.user_id, visitor.server_id)
            board = await self._games.reopen(action)
        else:
            board = await self._open(visitor, NewGame(mode="daily" if visitor.player else "world"))
        view = await self._views.of(board, visitor)
        found = {"game": view, "is_first": await self._sessions.note_visit(visitor)}
        if visit.language not in (None, language()):
            found |= {"language": language(), "texts": page_texts()}
        return answer(found)

    async def _new(self, request: web.Request) -> web.Response:
        visitor = await self._door.enter(token_of(request), "open")
        wanted = await read_body(request, NewGame)
        if wanted.mode == "hunt":
            await self._door.check(token_of(request), wanted.game)
        board = await self._open(visitor, wanted)
        return answer(await self._views.of(board, visitor))

    async def _open(self, visitor: Visitor, wanted: NewGame) -> Board:
        user_id, server_id = visitor.user_id, visitor.server_id
        if opener := self._openers.get(wanted.mode):
            return await opener(user_id, server_id, visitor.public_language)
        if wanted.mode == "hunt":
            return await self._hunts.climb(GameAction(wanted.game, user_id, server_id))
        if wanted.mode == "clues":
            return await self._lobby.clued(user_id, server_id, wanted.par)
        if wanted.mode == "pair":
            pair = one_word(wanted.start, "start"), one_word(wanted.end, "end")
            return await self._lobby.own_pair(user_id, server_id, *pair)
        if wanted.mode == "practice":
            away = None if visitor.has_daily else visitor.language
            return await self._lobby.practice(user_id, server_id, wanted.length, wanted.par, away)
        if (player := visitor.player) is None:
            raise AccessError(AccessFault.NO_DAILY)
        if wanted.mode == "archive":
            return await self._lobby.archive(player.server_id, player.user_id, wanted.number)
        return await self._lobby.daily(player, player.server_id, wanted.number)
