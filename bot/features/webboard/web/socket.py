"""The WebSocket that tells a page of its game's version and closing, and of the other climbers.

The page sends one frame, with its token and its game. An address would put the token in logs.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus

import orjson
from aiohttp import WSMsgType, web
from pydantic import ValidationError
from yarl import URL

from bot.features.play.rules.game import Game
from bot.features.play.rules.requests import Visitor
from bot.features.play.service.games import GameAction, GameService
from bot.features.webboard.rules import AccessError, AccessFault
from bot.features.webboard.service.live import LiveService, Watcher
from bot.features.webboard.web.access import Authenticator, Number
from bot.features.webboard.web.wording import climber_line
from bot.locales import _, set_language
from bot.web.exchange import Body, Refusal, too_fast
from bot.web.site import Site

LARGEST_FRAME = 256
MOST_UNIDENTIFIED = 500
SECONDS_TO_IDENTIFY = 5
SECONDS_TO_SEND = 10
SECONDS_BETWEEN_PINGS = 20
# The session is checked this often. The news is then sent again, to show that the line is alive.
SECONDS_BETWEEN_CHECKS = 30


class Hello(Body):
    token: str
    game: Number


class SocketRoute:
    def __init__(
        self,
        site: Site,
        auth: Authenticator,
        games: GameService,
        live: LiveService,
        application_id: Callable[[], int | None],
    ) -> None:
        self._site = site
        self._auth = auth
        self._games = games
        self._live = live
        self._application_id = application_id
        self._unidentified = 0
        site.app.add_routes([web.get("/api/live", self._serve)])

    async def _serve(self, request: web.Request) -> web.WebSocketResponse:
        if request.headers.get("Origin") not in self._origins():
            raise Refusal(HTTPStatus.FORBIDDEN, "origin", _("That page is not my board."))
        if self._unidentified >= MOST_UNIDENTIFIED:
            raise too_fast()
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=SECONDS_BETWEEN_PINGS, max_msg_size=LARGEST_FRAME, compress=False
        )
        await socket.prepare(request)
        try:
            await self._converse(socket)
        except (TimeoutError, ConnectionError, ValidationError):
            if request.transport:
                request.transport.abort()
        except Exception as error:
            refusal = self._site.refusal_for(error)
            with suppress(TimeoutError, ConnectionError):
                await _send(socket, {"error": {"code": refusal.code, "message": refusal.message}})
        return socket

    def _origins(self) -> list[str]:
        public_url, origins = self._site.settings.public_url, []
        if public_url:
            origins.append(str(URL(public_url).origin()))
        if application_id := self._application_id():  # Discord serves the Activity from here.
            origins.append(f"https://{application_id}.discordsays.com")
        return origins

    async def _converse(self, socket: web.WebSocketResponse) -> None:
        hello = await self._hello(socket)
        # The limiter counts a whole task, and this one lasts as long as the socket.
        visitor, game = await asyncio.create_task(self._enter(hello))
        await set_language(visitor.language, visitor.public_language)
        with self._live.watching(game) as watcher:
            telling = asyncio.create_task(self._keep_telling(socket, hello, watcher))
            # The page has nothing more to say, so any frame ends the socket, as its closing does.
            listening = asyncio.create_task(socket.receive())
            try:
                done, _pending = await asyncio.wait(
                    [telling, listening], return_when=asyncio.FIRST_COMPLETED
                )
            finally:
                telling.cancel()
                listening.cancel()
            for task in done:
                task.result()

    async def _hello(self, socket: web.WebSocketResponse) -> Hello:
        self._unidentified += 1
        try:
            async with asyncio.timeout(SECONDS_TO_IDENTIFY):
                frame = await socket.receive()
        finally:
            self._unidentified -= 1
        if frame.type is not WSMsgType.TEXT:
            raise ConnectionError
        return Hello.model_validate_json(frame.data)

    async def _enter(self, hello: Hello) -> tuple[Visitor, Game]:
        visitor = await self._auth.enter(hello.token, "socket", hello.game)
        action = GameAction(hello.game, visitor.user_id, visitor.server_id)
        return visitor, await self._games.game(action)

    async def _keep_telling(
        self, socket: web.WebSocketResponse, hello: Hello, watcher: Watcher
    ) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(SECONDS_BETWEEN_CHECKS):
                    while await watcher.changed.wait() and not watcher.is_ended:
                        watcher.changed.clear()
                        await socket.send_str(orjson.dumps(self._news(watcher)).decode())
            if watcher.is_ended:
                raise AccessError(AccessFault.SESSION_OVER)
            await self._auth.check(hello.token, hello.game)
            await _send(socket, self._news(watcher))
            self._live.read_again(watcher)  # Not every change of a deadline is announced.

    def _news(self, watcher: Watcher) -> dict[str, object]:
        others = [
            {
                "name": each.name,
                "steps": each.steps,
                "status": each.status,
                "text": climber_line(each),
            }
            for each in watcher.others or ()
        ]
        return {
            "version": watcher.game.version,
            "is_playable": self._live.is_playable(watcher),
            "is_voided": watcher.game.is_voided,
            "is_shared": watcher.game.is_shared,
            "launches": watcher.launches,
            "others": others,
        }


async def _send(socket: web.WebSocketResponse, value: object) -> None:
    async with asyncio.timeout(SECONDS_TO_SEND):
        await socket.send_str(orjson.dumps(value).decode())
