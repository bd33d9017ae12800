"""What the web board adds to the bot."""

from typing import TYPE_CHECKING

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.db.database import RECONNECTED
from bot.features.base import Feature
from bot.features.crowd.feature import Crowds
from bot.features.hunts.feature import Hunts
from bot.features.play.feature import Play
from bot.features.play.store.games import GAME_CHANGED
from bot.features.webboard.chat.current_bot import CurrentBot
from bot.features.webboard.chat.directory import DiscordDirectory
from bot.features.webboard.chat.entrances import LAUNCH, LAUNCH_MATCH, SIGN_OUT, Entrances
from bot.features.webboard.chat.mirror import Mirror
from bot.features.webboard.chat.sharing import Sharing, share_text
from bot.features.webboard.chat.sign_in import ActivitySignIn
from bot.features.webboard.service.browsers import BrowserService
from bot.features.webboard.service.live import LiveService
from bot.features.webboard.service.lookups import Lookups
from bot.features.webboard.service.members import MemberService
from bot.features.webboard.service.sessions import Matches, SessionService
from bot.features.webboard.store.privacy import STORED_DATA
from bot.features.webboard.web.files import is_sdk_bundled
from bot.features.webboard.web.views import JsonViews
from bot.runtime.context import Runtime

if TYPE_CHECKING:
    from bot.features.webboard.web.access import Authenticator
    from bot.features.webboard.web.socket import Sockets
    from bot.web.site import Site


class WebBoard(Feature):
    stored_data = STORED_DATA
    matches: Matches  # This is set in hosting/hooks.py.
    # `add_routes` sets these, for the routes of the features above.
    auth: "Authenticator"
    sockets: "Sockets"

    def __init__(self, runtime: Runtime, play: Play, hunts: Hunts, crowd: Crowds) -> None:
        self._play = play
        self._current = current = CurrentBot()
        self._members = MemberService(runtime, DiscordDirectory(current))
        self.sessions = SessionService(runtime, self._members)
        self.browsers = BrowserService(runtime, self.sessions, self._members)
        self._live = LiveService(runtime)
        self.audience = self._live.audience
        self._lookups = Lookups(play.snapshots, hunts.service, crowd.service)
        self._sharing = Sharing(current, play.games, play.presenter)
        self._views = JsonViews(runtime.clock, play.views, play.lobby, self._lookups, share_text)

        self.mirror = mirror = Mirror(play.games, play.presenter)
        self.entrances = Entrances(current, self.sessions, play.games)
        runtime.database.listen(GAME_CHANGED, mirror.on_game_changed)
        runtime.database.listen(RECONNECTED, mirror.on_reconnection)

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        self._current.bot = bot
        bot.router.add(LAUNCH, self.entrances.launch)
        bot.router.add(LAUNCH_MATCH, self.entrances.launch_match)
        bot.router.add(SIGN_OUT, self.entrances.sign_out)
        return []

    def add_routes(self, site: "Site") -> None:
        # These are imported late, so that a bot with no web board spends no memory on them.
        from bot.features.webboard.web import (
            access,
            browsers,
            document,
            game_feed,
            games,
            home,
            lobby,
            socket,
        )

        current, play = self._current, self._play
        current.is_serving = True
        # Every process has the bot's token, and the database never does. The demo has none.
        if secret := site.settings.token.get_secret_value():
            self.sessions.tokens.use_secret(secret)
            self.browsers.cookies.use_secret(secret)
        site.background.append(self.mirror.run)
        current.has_activity = bool(site.settings.client_secret) and is_sdk_bundled()
        self.auth = auth = access.Authenticator(site, self.sessions)
        document.DocumentRoutes(site)
        browsers.BrowserRoutes(site, auth, self.sessions, self.browsers)
        home.HomeRoutes(site, auth, self._members, play.modes, self.matches)
        lobby.LobbyRoutes(
            site, auth, self.sessions, play.games, play.modes, self._views, self.matches
        )
        games.GameRoutes(site, auth, play.games, self._lookups, self._views, self._sharing.post)
        self.sockets = socket.Sockets(site, auth, current.application_id)
        self.sockets.add("/api/live", game_feed.GameFeed(self._live))
        if current.has_activity:
            sign_in = ActivitySignIn(current).sign_in
            access.SignInRoutes(site, self.sessions, sign_in, current.application_id)
