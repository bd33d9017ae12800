"""What the solver feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.hunts.feature import Hunts
from bot.features.play.feature import Play
from bot.features.solver.chat.commands import SolverCog
from bot.features.solver.service import SolverService
from bot.features.words.feature import Words
from bot.runtime.context import Runtime


class Solver(Feature):
    def __init__(self, runtime: Runtime, words: Words, play: Play, hunts: Hunts) -> None:
        self.service = SolverService(runtime, words.vocabularies, play.puzzles, hunts.service)
        self._modes = play.modes

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [SolverCog(bot, self.service, self._modes)]
