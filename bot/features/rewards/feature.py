"""What the rewards feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.rewards.chat.commands import RewardsCog
from bot.features.rewards.service import RewardService
from bot.features.rewards.store import STORED_DATA
from bot.features.servers.feature import Servers
from bot.runtime.context import Runtime


class Rewards(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, servers: Servers) -> None:
        self.service = RewardService(runtime)
        self._page = servers.page

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [RewardsCog(bot, self.service, self._page)]
