"""What the duels feature adds to the bot."""

from functools import partial

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.duels.chat.commands import DuelsCog, duel_stats_line
from bot.features.duels.chat.messages import add_duel_to_board
from bot.features.duels.service import DuelService, open_duels, settle_duel
from bot.features.duels.store import STORED_DATA
from bot.features.duels.web import add_duel_to_page
from bot.features.play.feature import Play
from bot.features.scores.feature import Scores
from bot.features.servers.feature import Servers
from bot.features.webboard.feature import WebBoard
from bot.runtime.context import Runtime


class Duels(Feature):
    stored_data = STORED_DATA

    def __init__(
        self, runtime: Runtime, servers: Servers, play: Play, webboard: WebBoard, scores: Scores
    ) -> None:
        self.service = DuelService(runtime, play.puzzles, play.snapshots)
        self._play = play
        play.games.game_finished.listen(settle_duel)
        play.puzzles.open_puzzle_sources.append(open_duels)
        play.boards.extras.append(self.service.view_for_board)
        play.presenter.decorators.append(add_duel_to_board)
        webboard.views.decorators.append(add_duel_to_page)
        scores.stats_lines.append(partial(duel_stats_line, self.service))

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [DuelsCog(bot, self.service, self._play.games, self._play.presenter)]
