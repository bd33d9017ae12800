"""What the crowd feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.crowd.chat import CrowdCog
from bot.features.crowd.service import CrowdService
from bot.features.crowd.store import STORED_DATA
from bot.features.hunts.feature import Hunts
from bot.features.play.feature import Play
from bot.runtime.context import Runtime


class Crowds(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, play: Play, hunts: Hunts) -> None:
        self.service = CrowdService(runtime, play.snapshots)
        self._games = play.games
        self._hunts = hunts.service

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [CrowdCog(bot, self.service, self._games, self._hunts)]
