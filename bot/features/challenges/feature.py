"""What the challenges feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.challenges.chat import ChallengesCog, add_challenge_to_board
from bot.features.challenges.service import (
    ChallengeService,
    note_finisher,
    open_challenges,
    show_ban,
)
from bot.features.challenges.store.privacy import STORED_DATA
from bot.features.challenges.web import add_challenge_to_page
from bot.features.play.feature import Play
from bot.features.scores.feature import Scores
from bot.features.servers.feature import Servers
from bot.features.webboard.feature import WebBoard
from bot.runtime.context import Runtime


class Challenges(Feature):
    stored_data = STORED_DATA

    def __init__(
        self, runtime: Runtime, servers: Servers, play: Play, webboard: WebBoard, scores: Scores
    ) -> None:
        self.service = ChallengeService(runtime, play.puzzles, play.boards)
        self._presenter = play.presenter
        play.games.game_finished.listen(note_finisher)
        scores.moderation.ban_changed.listen(show_ban)
        play.puzzles.open_puzzle_sources.append(open_challenges)
        play.boards.late_extras.append(self.service.view_for_board)
        play.presenter.decorators.append(add_challenge_to_board)
        webboard.views.decorators.append(add_challenge_to_page)

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [ChallengesCog(bot, self.service, self._presenter)]
