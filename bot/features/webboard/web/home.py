"""The route that lists what a player can play, and where."""

from contextlib import suppress

from aiohttp import web

from bot.engine.puzzles.fairness import PARS
from bot.engine.puzzles.pool import LENGTHS
from bot.features.play.rules.view import HomeChoices
from bot.features.play.service.modes import Modes
from bot.features.webboard.rules import AccessError
from bot.features.webboard.service.members import MemberService
from bot.features.webboard.service.sessions import Matches
from bot.features.webboard.web.access import Authenticator, token_of
from bot.features.webboard.web.views import choices
from bot.web.exchange import answer
from bot.web.site import Site


class HomeRoutes:
    def __init__(
        self,
        site: Site,
        auth: Authenticator,
        members: MemberService,
        modes: Modes,
        matches: Matches,
    ) -> None:
        self._auth = auth
        self._members = members
        self._modes = modes
        self._matches = matches
        site.app.add_routes([web.get("/api/home", self._home)])

    async def _home(self, request: web.Request) -> web.Response:
        visitor = await self._auth.enter(token_of(request), "home", is_arrival=True)
        home = HomeChoices()
        for mode in self._modes.values():
            await mode.add_to_home(visitor, home)
        matches, servers = await self._matches.joined_by(visitor), {}
        with suppress(AccessError):  # The rest of the page needs nothing from Discord.
            servers = await self._members.servers_of(visitor.user_id)
        current = visitor.server_id if visitor.player else None
        return answer(
            {
                "name": visitor.name,
                "has_scores": visitor.player is not None,
                "servers": [
                    {"id": str(each), "name": name, "is_current": each == current}
                    for each, name in sorted(servers.items(), key=lambda each: each[1].casefold())
                ],
                "today": choices(home.today, visitor),
                "matches": [{"id": each, "title": title} for each, title in matches.items()],
                "open_games": choices(home.open_games, visitor),
                "practice": choices(home.practice, visitor),
                "lengths": [*LENGTHS],
                "pars": [*PARS],
            }
        )
