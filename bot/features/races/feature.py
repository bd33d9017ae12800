"""What the races feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.races.chat.boards import RaceBoards
from bot.features.races.chat.commands import RacesCog
from bot.features.races.mode import RaceMode
from bot.features.races.service.lobby import RaceLobby
from bot.features.races.service.rounds import RaceService
from bot.features.races.store.privacy import STORED_DATA
from bot.features.races.store.races import RACE_MOVED_ON
from bot.runtime.context import Runtime


class Races(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, play: Play) -> None:
        self.service = RaceService(runtime)
        self.lobby = RaceLobby(runtime, self.service, play.puzzles)
        self.boards = RaceBoards(self.service, play.games, play.presenter)
        play.add_mode(RaceMode(self.service))
        runtime.database.listen(RACE_MOVED_ON, self.boards.on_new_phase)

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [RacesCog(bot, self.service, self.lobby, self.boards)]
