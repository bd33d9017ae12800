"""What the world feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.world.chat import WorldCog
from bot.features.world.mode import WorldMode
from bot.features.world.service import WorldService
from bot.features.world.store import STORED_DATA
from bot.runtime.context import Runtime


class World(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, play: Play) -> None:
        self.service = WorldService(runtime, play.puzzles, play.boards)
        self._presenter = play.presenter
        play.add_mode(WorldMode(self.service))

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [WorldCog(bot, self.service, self._presenter)]
