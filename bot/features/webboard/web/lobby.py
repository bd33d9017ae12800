"""The routes that open a game."""

from aiohttp import web

from bot.features.play.actions import RESUME
from bot.features.play.rules.modes import DAILY, PRACTICE
from bot.features.play.rules.requests import GameRequest, Visitor
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction, GameService
from bot.features.play.service.modes import Modes
from bot.features.webboard.rules import AccessError, AccessFault
from bot.features.webboard.service.sessions import Matches, SessionService
from bot.features.webboard.web.access import Authenticator, Number, token_of
from bot.features.webboard.web.texts import page_texts
from bot.features.webboard.web.views import NEED_A_DAILY, Json, JsonViews
from bot.locales import language
from bot.web.exchange import Body, answer, malformed, read_body
from bot.web.site import Site


class Visit(Body):
    """An Activity opens the game that Play was just pressed for, or the match that its player is
    in. Next come `match` or `game`, and then the daily. If the page's `language` is not the
    player's, the answer brings new texts.
    """

    game: Number | None = None
    match: Number | None = None
    is_page: bool = False  # The visit is to the home or one of its pages, and opens no game.
    is_activity: bool = False
    language: str | None = None


class NewGame(Body):
    """The body of a `GameRequest`."""

    mode: str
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
        auth: Authenticator,
        sessions: SessionService,
        games: GameService,
        modes: Modes,
        views: JsonViews,
        matches: Matches,
    ) -> None:
        self._modes = modes
        self._auth = auth
        self._sessions = sessions
        self._games = games
        self._views = views
        self._matches = matches
        site.app.add_routes(
            [web.post("/api/visit", self._visit), web.post("/api/games", self._new)]
        )

    async def _visit(self, request: web.Request) -> web.Response:
        visitor = await self._auth.enter(token_of(request), "visit", is_arrival=True)
        visit = await read_body(request, Visit)
        if visit.game is not None:
            await self._auth.check(token_of(request), visit.game)
        found: Json = {}
        if not visit.is_page:
            found = await self._destination(visitor, visit)
            found["is_first"] = await self._sessions.note_visit(visitor)
        if visit.language not in (None, language()):
            found |= {"language": language(), "texts": page_texts()}
        return answer(found)

    async def _destination(self, visitor: Visitor, visit: Visit) -> Json:
        game_id, match_id = visit.game, visit.match
        if visit.is_activity:
            if launched := await self._sessions.take_launch(visitor):
                game_id, match_id = launched, None
            else:
                match_id = await self._matches.under_way(visitor) or match_id
        if match_id:
            return {"match": match_id}
        if game_id:
            action = GameAction(game_id, visitor.user_id, visitor.server_id)
            if match_id := await self._matches.of_game(await self._games.game(action)):
                return {"match": match_id}
            board = await self._games.reopen(action)
        else:
            board = await self._open(visitor, self._first_request(visitor))
        return {"game": await self._views.of(board, visitor)}

    async def _new(self, request: web.Request) -> web.Response:
        visitor = await self._auth.enter(token_of(request), "open", is_arrival=True)
        wanted = await read_body(request, NewGame)
        if wanted.game:
            await self._auth.check(token_of(request), wanted.game)
        board = await self._open(visitor, GameRequest(**wanted.model_dump()))
        return answer(await self._views.of(board, visitor))

    async def _open(self, visitor: Visitor, wanted: GameRequest) -> Board:
        if wanted.mode in NEED_A_DAILY and visitor.player is None:
            raise AccessError(AccessFault.NO_DAILY)
        if wanted.mode == RESUME:
            action = GameAction(wanted.game, visitor.user_id, visitor.server_id)
            return await self._games.reopen(action)
        for mode in self._modes.values():
            if wanted.mode in mode.requests:
                return await mode.open(visitor, wanted)
        raise malformed()

    def _first_request(self, visitor: Visitor) -> GameRequest:
        stand_ins = (mode.key for mode in self._modes.values() if mode.replaces_daily)
        return GameRequest(DAILY if visitor.player else next(stand_ins, PRACTICE))
