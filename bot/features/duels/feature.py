"""What the duels feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.duels.chat.commands import DuelsCog
from bot.features.duels.mode import DuelMode
from bot.features.duels.service import DuelService
from bot.features.duels.store import STORED_DATA
from bot.features.play.feature import Play
from bot.runtime.context import Runtime


class Duels(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, play: Play) -> None:
        self.service = DuelService(runtime, play.puzzles, play.snapshots)
        self._play = play
        play.add_mode(DuelMode(self.service))

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [DuelsCog(bot, self.service, self._play.games, self._play.presenter)]
