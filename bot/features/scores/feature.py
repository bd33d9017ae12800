"""What the scores feature adds to the bot."""

from typing import TYPE_CHECKING

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.scores.chat.leaderboards import LeaderboardCog
from bot.features.scores.chat.moderation import ModerationCog
from bot.features.scores.chat.stats import StatsCog
from bot.features.scores.service.moderation import ModerationService
from bot.features.scores.service.pulse import PulseService
from bot.features.scores.service.standings import StandingsService
from bot.features.scores.store.privacy import STORED_DATA
from bot.features.webboard.feature import WebBoard
from bot.runtime.context import Runtime

if TYPE_CHECKING:
    from bot.web.site import Site


class Scores(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, play: Play, webboard: WebBoard) -> None:
        self.standings = StandingsService(runtime)
        self.moderation = ModerationService(runtime)
        self.pulse = PulseService(runtime)
        self._modes = play.modes
        self._webboard = webboard
        self._clock = runtime.clock

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [
            LeaderboardCog(bot, self.standings),
            StatsCog(self.standings, self._modes),
            ModerationCog(bot, self.moderation, self.pulse),
        ]

    def add_routes(self, site: "Site") -> None:
        # This is imported late, so that a bot with no web board spends no memory on it.
        from bot.features.scores.web import ScoreRoutes

        ScoreRoutes(site, self._webboard.auth, self.standings, self._modes, self._clock)
