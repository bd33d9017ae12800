"""What the challenges feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.challenges.chat import ChallengesCog
from bot.features.challenges.mode import ChallengeMode
from bot.features.challenges.service import ChallengeService
from bot.features.challenges.store import STORED_DATA
from bot.features.play.feature import Play
from bot.runtime.context import Runtime


class Challenges(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, play: Play) -> None:
        self.service = ChallengeService(runtime, play.puzzles, play.boards)
        self._play = play
        play.add_mode(ChallengeMode(self.service))

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [ChallengesCog(bot, self.service, self._play.presenter)]
