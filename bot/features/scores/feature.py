"""What the scores feature adds to the bot."""

from functools import partial

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.scores.chat.leaderboards import LeaderboardCog, add_scores_to_board
from bot.features.scores.chat.moderation import ModerationCog
from bot.features.scores.chat.stats import StatsCog, StatsLine
from bot.features.scores.service.moderation import ModerationService
from bot.features.scores.service.results import (
    ban_for_board,
    record_result,
    streak_for_board,
)
from bot.features.scores.service.standings import StandingsService
from bot.features.scores.store.privacy import STORED_DATA
from bot.features.scores.web import add_scores_to_page
from bot.features.servers.feature import Servers
from bot.features.webboard.feature import WebBoard
from bot.runtime.context import Runtime


class Scores(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, servers: Servers, play: Play, webboard: WebBoard) -> None:
        self.standings = StandingsService(runtime)
        self.moderation = ModerationService(runtime)
        self.stats_lines: list[StatsLine] = []
        play.games.game_finished.listen(record_result)
        play.boards.extras.extend([streak_for_board, ban_for_board])
        play.presenter.decorators.append(add_scores_to_board)
        webboard.views.decorators.append(partial(add_scores_to_page, self.standings))

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [
            LeaderboardCog(bot, self.standings),
            StatsCog(self.standings, self.stats_lines),
            ModerationCog(bot, self.moderation),
        ]
