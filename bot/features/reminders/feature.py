"""What the reminders feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.reminders.chat.commands import RemindersCog
from bot.features.reminders.service import ReminderService
from bot.features.reminders.store import STORED_DATA
from bot.runtime.context import Runtime


class Reminders(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, play: Play) -> None:
        self.service = ReminderService(runtime, play.puzzles)

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [RemindersCog(bot, self.service)]
