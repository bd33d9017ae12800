"""The routes that play a game. Each calls the service that the same button in chat calls."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

from aiohttp import web
from pydantic import Field

from bot.features.play.rules.requests import Visitor
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction, GameService
from bot.features.webboard.service.lookups import Lookups
from bot.features.webboard.web.access import Authenticator, Number, token_of
from bot.features.webboard.web.views import JsonViews
from bot.web.exchange import Body, answer, read_body
from bot.web.site import Site

GAME = "/api/games/{game:[0-9]{1,15}}"

Act = Callable[[web.Request, GameAction], Awaitable[Board]]


class OnVersion(Body):
    """An action on the board that the player saw. On any other it changes nothing."""

    version: Number


class Move(OnVersion):
    word: Annotated[str, Field(max_length=100)]


class GameRoutes:
    def __init__(
        self,
        site: Site,
        auth: Authenticator,
        games: GameService,
        lookups: Lookups,
        views: JsonViews,
        post_result: Callable[[Visitor, int], Awaitable[Board]],
    ) -> None:
        self._auth = auth
        self._games = games
        self._lookups = lookups
        self._views = views
        self._post_result = post_result
        site.app.add_routes(
            [
                web.get(GAME, partial(self._answer, "look", self._look)),
                web.post(f"{GAME}/move", partial(self._answer, "move", self._move)),
                web.post(f"{GAME}/undo", partial(self._answer, "undo", self._undo)),
                web.post(f"{GAME}/hint", partial(self._answer, "hint", self._hint)),
                web.post(f"{GAME}/give-up", partial(self._answer, "give-up", self._give_up)),
                web.post(f"{GAME}/share", self._share),
                web.get(f"{GAME}/map", self._map),
                web.post(f"{GAME}/end-hunt", self._end_hunt),
            ]
        )

    async def _answer(self, name: str, act: Act, request: web.Request) -> web.Response:
        visitor, action = await self._enter(request, name)
        return answer(await self._views.of(await act(request, action), visitor))

    async def _look(self, request: web.Request, action: GameAction) -> Board:
        return await self._games.look(action)

    async def _move(self, request: web.Request, action: GameAction) -> Board:
        move = await read_body(request, Move)
        return await self._games.guess_in(action, move.word, move.version)

    async def _undo(self, request: web.Request, action: GameAction) -> Board:
        return await self._games.undo(action, (await read_body(request, OnVersion)).version)

    async def _hint(self, request: web.Request, action: GameAction) -> Board:
        return await self._games.hint(action, (await read_body(request, OnVersion)).version)

    async def _give_up(self, request: web.Request, action: GameAction) -> Board:
        return await self._games.give_up(action, (await read_body(request, OnVersion)).version)

    async def _share(self, request: web.Request) -> web.Response:
        visitor, action = await self._enter(request, "share")
        board = await self._post_result(visitor, action.game_id)
        return answer(await self._views.of(board, visitor))

    async def _map(self, request: web.Request) -> web.Response:
        _visitor, action = await self._enter(request, "map")
        hunt = await self._lookups.hunt(await self._games.game(action))
        return answer(await self._views.map_of(hunt))

    async def _end_hunt(self, request: web.Request) -> web.Response:
        _visitor, action = await self._enter(request, "map")
        hunt = await self._lookups.whole_map(await self._games.game(action))
        return answer(await self._views.map_of(hunt))

    async def _enter(self, request: web.Request, name: str) -> tuple[Visitor, GameAction]:
        game_id = int(request.match_info["game"])
        visitor = await self._auth.enter(token_of(request), name, game_id)
        return visitor, GameAction(game_id, visitor.user_id, visitor.server_id)
