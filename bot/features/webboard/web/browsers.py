"""The routes that sign a browser in and out. No other route reads its cookie."""

from typing import Annotated

from aiohttp import web
from pydantic import Field
from yarl import URL

from bot.features.webboard.rules import SIGN_IN_LASTS, AccessError, AccessFault, Browser
from bot.features.webboard.service.browsers import BrowserService
from bot.features.webboard.service.sessions import SessionService
from bot.features.webboard.web.access import Authenticator, Number, token_of
from bot.web.exchange import Body, answer, read_body
from bot.web.site import Site

COOKIE = "word_ladder"


class SignIn(Body):
    is_confirmed: bool = False


class Resume(Body):
    """A server's ID is text, since JavaScript cannot hold it as a number."""

    server: Annotated[str, Field(pattern=r"^[0-9]{1,19}$")] | None = None
    game: Number | None = None


class SignOut(Body):
    everywhere: bool = False


class BrowserRoutes:
    def __init__(
        self, site: Site, auth: Authenticator, sessions: SessionService, browsers: BrowserService
    ) -> None:
        self._site = site
        self._auth = auth
        self._sessions = sessions
        self._browsers = browsers
        self._address = URL(site.settings.public_url or "/")
        site.app.add_routes(
            [
                web.post("/api/browser/sign-in", self._sign_in),
                web.post("/api/browser/resume", self._resume),
                web.post("/api/browser/sign-out", self._sign_out),
            ]
        )

    async def _sign_in(self, request: web.Request) -> web.Response:
        """A browser becomes someone that it was not only once its user has confirmed that."""
        visitor = await self._auth.enter(token_of(request), "sign-in")
        wanted, before = await read_body(request, SignIn), await self._browser(request)
        if not (wanted.is_confirmed or (before and before.user_id == visitor.user_id)):
            names = {"name": visitor.name, "signed_in_as": before.name if before else None}
            return answer({"is_signed_in": False, **names})
        cookie = await self._browsers.sign_in(visitor, token_of(request), before)
        return self._with_cookie(answer({"is_signed_in": True}), cookie)

    async def _resume(self, request: web.Request) -> web.Response:
        if not (browser := await self._browser(request)):
            raise AccessError(AccessFault.SESSION_OVER)
        self._site.admit(browser.user_id, "resume")
        wanted = await read_body(request, Resume)
        token = await self._browsers.resume(browser, int(wanted.server or 0) or None, wanted.game)
        return self._with_cookie(answer({"token": token}), request.cookies[COOKIE])

    async def _sign_out(self, request: web.Request) -> web.Response:
        """The cookie is enough, since a page may stay open for longer than its token lasts."""
        browser = await self._browser(request)
        try:
            user_id = (await self._auth.enter(token_of(request), "sign-out")).user_id
        except AccessError:
            if browser is None:
                raise
            user_id = browser.user_id
        if (await read_body(request, SignOut)).everywhere:
            await self._sessions.end_everywhere(user_id)
        await self._browsers.sign_out(user_id, token_of(request), browser)
        return self._with_cookie(answer({}), "")

    async def _browser(self, request: web.Request) -> Browser | None:
        # Another site's form can send the cookie in an old browser, but never this type.
        if request.content_type != "application/json":
            return None
        return await self._browsers.with_cookie(request.cookies.get(COOKIE, ""))

    def _with_cookie(self, response: web.Response, cookie: str) -> web.Response:
        """It is a cookie because Safari clears a page's own storage after a week away."""
        response.set_cookie(
            COOKIE,
            cookie,
            max_age=SIGN_IN_LASTS if cookie else 0,
            path=self._address.raw_path,
            secure=self._address.scheme == "https",
            httponly=True,
            samesite="Strict",
        )
        return response
