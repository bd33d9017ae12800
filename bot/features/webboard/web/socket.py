"""The WebSockets that bring a page its news.

The page sends one frame, with its token and its subject. An address would put the token in logs.
"""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import partial
from http import HTTPStatus
from random import uniform
from typing import Generic, TypeVar

import orjson
from aiohttp import WSMsgType, web
from pydantic import ValidationError
from yarl import URL

from bot.features.play.rules.requests import Visitor
from bot.features.webboard.rules import AccessError, AccessFault
from bot.features.webboard.service.rooms import Rooms, W
from bot.features.webboard.web.access import Authenticator
from bot.features.webboard.web.views import Json
from bot.locales import _, set_language
from bot.web.exchange import Body, Refusal, too_fast
from bot.web.site import Site

LARGEST_FRAME = 256
MOST_UNIDENTIFIED = 500
SECONDS_TO_IDENTIFY = 5
SECONDS_TO_SEND = 10
SECONDS_BETWEEN_PINGS = 20
# The session is checked this often. The news is then sent again, to show that the line is alive.
# The wait varies, so that pages that connected together are not all checked together.
SECONDS_BETWEEN_CHECKS = (20, 30)


class Hello(Body):
    token: str

    @property
    def game_id(self) -> int | None:
        """The game that the token must be good for, if any."""
        return None


H = TypeVar("H", bound=Hello)


class Feed(ABC, Generic[H, W]):
    """One kind of news. `hello` is the form of the page's frame."""

    hello: type[H]
    rooms: Rooms[W]

    @abstractmethod
    async def open(self, visitor: Visitor, hello: H) -> AbstractContextManager[W]: ...

    @abstractmethod
    def news(self, watcher: W) -> Json: ...


class Sockets:
    def __init__(
        self, site: Site, auth: Authenticator, application_id: Callable[[], int | None]
    ) -> None:
        self._site = site
        self._auth = auth
        self._application_id = application_id
        self._unidentified = 0

    def add(self, path: str, feed: Feed[H, W]) -> None:
        self._site.app.add_routes([web.get(path, partial(self._serve, feed))])

    async def _serve(self, feed: Feed[H, W], request: web.Request) -> web.WebSocketResponse:
        if request.headers.get("Origin") not in self._origins():
            raise Refusal(
                HTTPStatus.FORBIDDEN,
                "origin",
                _("This page is not at the board's address. Open the board from Discord."),
            )
        if self._unidentified >= MOST_UNIDENTIFIED:
            raise too_fast()
        socket = web.WebSocketResponse(
            timeout=1, heartbeat=SECONDS_BETWEEN_PINGS, max_msg_size=LARGEST_FRAME, compress=False
        )
        await socket.prepare(request)
        try:
            await self._converse(socket, feed)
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

    async def _converse(self, socket: web.WebSocketResponse, feed: Feed[H, W]) -> None:
        hello = feed.hello.model_validate_json(await self._first_frame(socket))

        async def enter() -> tuple[Visitor, AbstractContextManager[W]]:
            visitor = await self._auth.enter(hello.token, "socket", hello.game_id)
            return visitor, await feed.open(visitor, hello)

        # The limiter counts a whole task, and this one lasts as long as the socket.
        visitor, watching = await asyncio.create_task(enter())
        await set_language(visitor.language, visitor.public_language)
        with watching as watcher:
            telling = asyncio.create_task(self._keep_telling(socket, feed, hello, watcher))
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

    async def _first_frame(self, socket: web.WebSocketResponse) -> str:
        self._unidentified += 1
        try:
            async with asyncio.timeout(SECONDS_TO_IDENTIFY):
                frame = await socket.receive()
        finally:
            self._unidentified -= 1
        if frame.type is not WSMsgType.TEXT:
            raise ConnectionError
        return str(frame.data)

    async def _keep_telling(
        self, socket: web.WebSocketResponse, feed: Feed[H, W], hello: H, watcher: W
    ) -> None:
        def news() -> Json:
            return {**feed.news(watcher), "launches": watcher.launches}

        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(uniform(*SECONDS_BETWEEN_CHECKS)):
                    while await watcher.changed.wait() and not watcher.is_ended:
                        watcher.changed.clear()
                        await socket.send_str(orjson.dumps(news()).decode())
            if watcher.is_ended:
                raise AccessError(AccessFault.SESSION_OVER)
            await self._auth.check(hello.token, hello.game_id)
            await _send(socket, news())
            feed.rooms.read_again(watcher)  # Not every change of a deadline is announced.


async def _send(socket: web.WebSocketResponse, value: object) -> None:
    async with asyncio.timeout(SECONDS_TO_SEND):
        await socket.send_str(orjson.dumps(value).decode())
