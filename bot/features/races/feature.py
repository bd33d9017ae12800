"""What the races feature adds to the bot."""

from typing import TYPE_CHECKING

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.races.chat.boards import RaceBoards
from bot.features.races.chat.commands import RacesCog
from bot.features.races.mode import RaceMode
from bot.features.races.service.live import LiveRaces
from bot.features.races.service.lobby import RaceLobby
from bot.features.races.service.rounds import RaceService
from bot.features.races.store.privacy import STORED_DATA
from bot.features.races.store.races import RACE_MOVED_ON
from bot.features.webboard.feature import WebBoard
from bot.runtime.context import Runtime

if TYPE_CHECKING:
    from bot.web.site import Site


class Races(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, play: Play, webboard: WebBoard) -> None:
        self.service = RaceService(runtime)
        self.lobby = RaceLobby(runtime, self.service, play.puzzles)
        self.boards = RaceBoards(self.service, play.games, play.presenter, webboard.entrances)
        self._clock = runtime.clock
        self._webboard = webboard
        self.live = LiveRaces(runtime, self.service, webboard.audience)
        play.add_mode(RaceMode(self.service))
        runtime.database.listen(RACE_MOVED_ON, self.boards.on_new_phase)

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [RacesCog(bot, self.service, self.lobby, self.boards)]

    def add_routes(self, site: "Site") -> None:
        # This is imported late, so that a bot with no web board spends no memory on it.
        from bot.features.races.web.routes import RaceFeed, RaceRoutes

        RaceRoutes(site, self._webboard.auth, self.lobby)
        self._webboard.sockets.add("/api/races/live", RaceFeed(self.live, self._clock))
