"""What the schedule feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.schedule.chat.commands import ScheduleCog
from bot.features.schedule.chat.messages import ScheduleWarnings
from bot.features.schedule.service import ScheduleService
from bot.features.schedule.store import STORED_DATA
from bot.features.servers.feature import Servers
from bot.runtime.context import Runtime


class Schedule(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, servers: Servers, play: Play) -> None:
        self.service = ScheduleService(runtime, play.puzzles)
        self._page = servers.page

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [ScheduleCog(bot, self.service), ScheduleWarnings(bot, self._page, self.service)]
