"""What the world feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.webboard.feature import WebBoard
from bot.features.world.chat import WorldCog, add_world_to_board
from bot.features.world.service import WorldService, open_world_dailies, view_for_board
from bot.features.world.store import STORED_DATA, count_finisher
from bot.features.world.web import add_world_to_page
from bot.runtime.context import Runtime


class World(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, play: Play, webboard: WebBoard) -> None:
        self.service = WorldService(runtime, play.puzzles, play.boards)
        self._presenter = play.presenter
        play.games.game_finished.listen(count_finisher)
        play.puzzles.open_puzzle_sources.append(open_world_dailies)
        play.boards.extras.append(view_for_board)
        play.presenter.decorators.append(add_world_to_board)
        webboard.views.decorators.append(add_world_to_page)
        webboard.openers["world"] = self.service.open

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [WorldCog(bot, self.service, self._presenter)]
