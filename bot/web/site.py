"""The web server. Each feature adds its routes, and the wording of its errors."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.config import Settings
from bot.db.errors import StorageError
from bot.errors import InputError
from bot.locales import _, set_language
from bot.locales.catalogues import ENGLISH, language_for
from bot.runtime.clock import WrongClockError
from bot.runtime.limiter import WEB_REQUESTS, RequestLimiter
from bot.runtime.workers import BusyError, TooMuchWorkError
from bot.web.admission import Admission
from bot.web.exchange import LARGEST_BODY, Refusal, crowded, too_fast, unavailable, wait_for_body
from bot.web.listening import IDLE_TIMEOUT, listening_in_public
from bot.wording.errors import explain
from bot.wording.style import COMMAND_LINE

log = logging.getLogger(__name__)

REQUESTS_PER_TURN = 8
# These must reach `admit` quickly, or the excess would queue in front of it and not be refused.
API_REQUESTS_PER_TURN = 64
SECONDS_BEFORE_A_RESTART = 5
CONTENT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)
_DEFAULT_HEADERS = {
    "Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Site:
    """Each function in `background` runs for as long as the site is served."""

    def __init__(self, settings: Settings, limiter: RequestLimiter) -> None:
        self.settings = settings
        self.error_wording: dict[type[Exception], Callable[[Any], Refusal]] = {}
        self.background: list[Callable[[], Coroutine[Any, Any, None]]] = []
        middlewares = [self._take_turns, self._explain]
        self.app = web.Application(client_max_size=LARGEST_BODY, middlewares=middlewares)
        self.app.on_response_prepare.append(_add_default_headers)
        self.admission = Admission()
        self._limiter = limiter
        self._turns = asyncio.Semaphore(REQUESTS_PER_TURN)
        self._api_turns = asyncio.Semaphore(API_REQUESTS_PER_TURN)

    def admit(self, user_id: int, action: str, is_arrival: bool = False) -> None:
        """Counts the current task against the site's room and the user's allowance, or refuses it.

        An arrival opens a game or the home, and is the first to be refused.
        """
        if not self.admission.has_room(is_arrival):
            raise crowded()
        if rejection := self._limiter.enter(user_id, WEB_REQUESTS, f"web:{action}"):
            raise too_fast() if rejection.is_flooding else unavailable(_("I am restarting."))
        self.admission.enter()

    def refusal_for(self, error: Exception) -> Refusal:
        """Words any error. One that nobody expected is logged, and gets an apology."""
        if word := self.error_wording.get(type(error)):
            return word(error)
        match error:
            case Refusal():
                return error
            case web.HTTPException():
                return Refusal(HTTPStatus(error.status), "bad_request", error.reason)
            case BusyError() | TooMuchWorkError():
                message = _("I am busy just now. Please try again in a moment.")
                return Refusal(HTTPStatus.CONFLICT, "busy", message)
            case ConnectionResetError():  # The browser has gone, so nobody will read this.
                return unavailable(_("The connection was lost."))
            case InputError():
                return Refusal(HTTPStatus.CONFLICT, "refused", explain(error, COMMAND_LINE))
            case WrongClockError():
                return unavailable(_("I cannot be sure of the time just now, so games are paused."))
            case StorageError():
                log.error("The database failed in a web request: %s", error)
                return unavailable(_("I cannot use my database just now."))
        log.error("Failed in a web request", exc_info=error)
        message = _("Sorry, something went wrong on my side. Please try again.")
        return Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "failed", message)

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        # aiohttp's own log quotes malformed requests, which may hold a token.
        silent = logging.getLogger(f"{__name__}.aiohttp")
        silent.disabled = True
        runner = web.AppRunner(
            self.app,
            access_log=None,
            logger=silent,
            keepalive_timeout=IDLE_TIMEOUT,
            shutdown_timeout=0.1,
            auto_decompress=False,
        )
        await runner.setup()
        tasks = [asyncio.create_task(_restart_on_failure(run)) for run in self.background]
        try:
            host, port = self.settings.web_host, self.settings.web_port
            assert port is not None
            async with listening_in_public(runner, host, port, settings="WORDLADDER_WEB"):
                log.info("Serving the web board on %s, port %s", host, port)
                yield
        finally:
            for task in tasks:
                task.cancel()
            await runner.cleanup()

    @web.middleware
    async def _take_turns(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Starts only a few requests in each turn of the event loop, so a flood delays no chat."""
        async with self._api_turns if request.path.startswith("/api/") else self._turns:
            await asyncio.sleep(0)
        return await handler(request)

    @web.middleware
    async def _explain(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            language = _browsers_language(request)
            await set_language(language, language)
            if request.body_exists:  # A slow sender must not hold a place while it sends.
                await wait_for_body(request)
            return await handler(request)
        except Exception as error:
            return self.refusal_for(error).response()


async def _restart_on_failure(run: Callable[[], Coroutine[Any, Any, None]]) -> None:
    while True:
        try:
            return await run()
        except Exception:
            log.exception("Failed in a task of the web board, which will start again")
            await asyncio.sleep(SECONDS_BEFORE_A_RESTART)


def _browsers_language(request: web.Request) -> str:
    """Returns the best language in Accept-Language. It is used until the player is known."""
    tags = re.findall(r"[A-Za-z-]{2,}", request.headers.get("Accept-Language", "")[:200])
    return next(filter(None, map(language_for, tags)), ENGLISH.code)


async def _add_default_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _DEFAULT_HEADERS.items():
        response.headers.setdefault(name, value)
