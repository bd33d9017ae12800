"""A race's socket, and its Start and Leave. Its moves go by the routes of any game."""

from contextlib import AbstractContextManager
from http import HTTPStatus

from aiohttp import web

from bot.features.play.rules.requests import Visitor
from bot.features.races.rules import RaceError
from bot.features.races.service.live import LiveRaces, RaceWatcher
from bot.features.races.service.lobby import RaceLobby
from bot.features.races.web.views import race_news
from bot.features.races.wording import refusal
from bot.features.servers.rules.members import Player
from bot.features.webboard.rules import AccessError, AccessFault
from bot.features.webboard.web.access import Authenticator, Number, token_of
from bot.features.webboard.web.socket import Feed, Hello
from bot.features.webboard.web.views import Json
from bot.runtime.clock import Clock
from bot.web.exchange import Refusal, answer
from bot.web.site import Site

RACE = "/api/races/{race:[0-9]{1,15}}"


class RaceHello(Hello):
    race: Number


class RaceFeed(Feed[RaceHello, RaceWatcher]):
    hello = RaceHello

    def __init__(self, live: LiveRaces, clock: Clock) -> None:
        self.rooms = live
        self._clock = clock

    async def open(self, visitor: Visitor, hello: RaceHello) -> AbstractContextManager[RaceWatcher]:
        return self.rooms.admitting(RaceWatcher(visitor.user_id, hello.race, visitor=visitor))

    def news(self, watcher: RaceWatcher) -> Json:
        return race_news(watcher, self._clock())


class RaceRoutes:
    """The answers are empty, since the socket tells what came of each action."""

    def __init__(self, site: Site, auth: Authenticator, lobby: RaceLobby) -> None:
        self._auth = auth
        self._lobby = lobby
        site.error_wording[RaceError] = _refused
        site.app.add_routes(
            [web.post(f"{RACE}/start", self._start), web.post(f"{RACE}/leave", self._leave)]
        )

    async def _start(self, request: web.Request) -> web.Response:
        await self._lobby.start(*await self._enter(request, "start"), is_moderator=False)
        return answer({})

    async def _leave(self, request: web.Request) -> web.Response:
        await self._lobby.leave(*await self._enter(request, "leave"))
        return answer({})

    async def _enter(self, request: web.Request, action: str) -> tuple[int, Player]:
        visitor = await self._auth.enter(token_of(request), action)
        if visitor.player is None:
            raise AccessError(AccessFault.NO_DAILY)
        return int(request.match_info["race"]), visitor.player


def _refused(error: RaceError) -> Refusal:
    return Refusal(HTTPStatus.CONFLICT, error.fault.name.lower(), refusal(error).replace("`", ""))
