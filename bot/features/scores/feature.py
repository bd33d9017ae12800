"""What the scores feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.scores.chat.leaderboards import LeaderboardCog
from bot.features.scores.chat.moderation import ModerationCog
from bot.features.scores.chat.stats import StatsCog
from bot.features.scores.service.moderation import ModerationService
from bot.features.scores.service.standings import StandingsService
from bot.features.scores.store.privacy import STORED_DATA
from bot.runtime.context import Runtime


class Scores(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, play: Play) -> None:
        self.standings = StandingsService(runtime)
        self.moderation = ModerationService(runtime)
        self._modes = play.modes

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [
            LeaderboardCog(bot, self.standings),
            StatsCog(self.standings, self._modes),
            ModerationCog(bot, self.moderation),
        ]
