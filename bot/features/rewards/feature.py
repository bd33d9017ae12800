"""What the rewards feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.rewards.chat.commands import RewardsCog
from bot.features.rewards.service import (
    RewardService,
    follow_finish,
    follow_outage,
    follow_settings,
    follow_standings,
)
from bot.features.rewards.store import STORED_DATA
from bot.features.scores.feature import Scores
from bot.features.servers.feature import Servers
from bot.runtime.context import Runtime


class Rewards(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, servers: Servers, play: Play, scores: Scores) -> None:
        self.service = RewardService(runtime)
        self._page = servers.page
        servers.settings.settings_changed.listen(follow_settings)
        servers.calendar.outage_ended.listen(follow_outage)
        play.daily.finished.listen(follow_finish)
        scores.moderation.standings_changed.listen(follow_standings)

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [RewardsCog(bot, self.service, self._page)]
