"""What the scores feature adds to the bot."""

from functools import partial

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.db.session import Session
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.scores.chat.leaderboards import LeaderboardCog
from bot.features.scores.chat.moderation import ModerationCog
from bot.features.scores.chat.stats import StatsCog
from bot.features.scores.service.moderation import ModerationService
from bot.features.scores.service.results import (
    record_result,
)
from bot.features.scores.service.standings import StandingsService
from bot.features.scores.store.privacy import STORED_DATA
from bot.features.scores.view import add_scores
from bot.runtime.context import Runtime


class Scores(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, play: Play) -> None:
        self.standings = StandingsService(runtime)
        self.moderation = ModerationService(runtime)
        self._modes = play.modes
        play.daily.finished.listen(record_result)
        play.views.additions.append(partial(add_scores, self.standings))
        self.moderation.ban_changed.listen(self._tell_modes_of_ban)

    def _tell_modes_of_ban(self, db: Session, server_id: int, now: int) -> None:
        for mode in self._modes.values():
            mode.after_ban(db, server_id, now)

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [
            LeaderboardCog(bot, self.standings),
            StatsCog(self.standings, self._modes),
            ModerationCog(bot, self.moderation),
        ]
