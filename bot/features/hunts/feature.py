"""What the hunts feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.hunts.chat import HuntsCog
from bot.features.hunts.mode import HuntMode
from bot.features.hunts.service import HuntService
from bot.features.play.feature import Play
from bot.runtime.context import Runtime


class Hunts(Feature):
    def __init__(self, runtime: Runtime, play: Play) -> None:
        self.service = HuntService(runtime, play.games, play.boards, play.snapshots)
        self._presenter = play.presenter
        play.add_mode(HuntMode(self.service))

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [HuntsCog(bot, self.service, self._presenter)]
