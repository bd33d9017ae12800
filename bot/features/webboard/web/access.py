"""Letting a request in by its token, and signing in from an Activity."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from aiohttp import web
from pydantic import Field

from bot.features.play.rules.errors import EmptyGuessError, NoLadderError, PlayError
from bot.features.play.rules.requests import Visitor
from bot.features.webboard.rules import AccessError, AccessFault, SignIn
from bot.features.webboard.service.sessions import SessionService
from bot.features.webboard.web import refusals
from bot.locales import set_language
from bot.web.exchange import Body, answer, read_body
from bot.web.site import Site

# A number that SQL and JavaScript can both hold.
Number = Annotated[int, Field(ge=0, lt=10**15)]


def token_of(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


class Authenticator:
    def __init__(self, site: Site, sessions: SessionService) -> None:
        self._site = site
        self._sessions = sessions
        site.error_wording[AccessError] = refusals.access_refused
        site.error_wording[PlayError] = refusals.play_refused
        site.error_wording[EmptyGuessError] = refusals.no_word
        site.error_wording[NoLadderError] = refusals.no_ladder

    async def enter(
        self, token: str, action: str, game_id: int | None = None, is_arrival: bool = False
    ) -> Visitor:
        """Returns the token's visitor, if they are not flooding and any game given is theirs."""
        if visitor := self._sessions.lately_checked(token, game_id):
            self._site.admit(visitor.user_id, action, is_arrival)
            await set_language(visitor.language, visitor.public_language)
            return visitor
        self._site.admit(await self._sessions.owner_of(token), action, is_arrival)
        return await self.check(token, game_id)

    async def check(self, token: str, game_id: int | None) -> Visitor:
        """It also sets the languages of the current task."""
        visitor = await self._sessions.visitor(token, game_id)
        await set_language(visitor.language, visitor.public_language)
        return visitor


class Grant(Body):
    code: Annotated[str, Field(pattern=r"^[!-~]{1,200}$")]
    instance_id: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,200}$")]


class SignInRoutes:
    def __init__(
        self,
        site: Site,
        sessions: SessionService,
        sign_in: Callable[[str, str], Awaitable[SignIn]],
        application_id: Callable[[], int | None],
    ) -> None:
        self._sessions = sessions
        self._ask_discord = sign_in
        self._application_id = application_id
        site.app.add_routes(
            [web.get("/api/activity", self._describe), web.post("/api/sign-in", self._sign_in)]
        )

    async def _describe(self, request: web.Request) -> web.Response:
        if (application_id := self._application_id()) is None:
            raise AccessError(AccessFault.DISCORD_UNAVAILABLE)
        return answer({"client_id": str(application_id)})

    async def _sign_in(self, request: web.Request) -> web.Response:
        grant = await read_body(request, Grant)
        visitor, access_token = await self._ask_discord(grant.code, grant.instance_id)
        token = await self._sessions.token_for(visitor)
        return answer({"token": token, "access_token": access_token})
