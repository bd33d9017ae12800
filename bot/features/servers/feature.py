"""What the servers feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.servers.chat.commands import (
    HourSetting,
    LanguageSetting,
    PrefixSetting,
    SettingsCog,
    TimezoneSetting,
)
from bot.features.servers.chat.page import SettingsPage
from bot.features.servers.service.calendar import CalendarService
from bot.features.servers.service.settings import SettingsService
from bot.features.servers.store.privacy import STORED_DATA
from bot.runtime.context import Runtime


class Servers(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime) -> None:
        self.settings = SettingsService(runtime)
        self.calendar = CalendarService(runtime)
        self.page = SettingsPage(self.settings)

    async def warm_up(self) -> None:
        await self.settings.warm_up()

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        bot.scheduler.every_minute("heartbeat", self.calendar.write_heartbeat)
        return [
            SettingsCog(bot, self.settings, self.page),
            LanguageSetting(bot, self.page),
            TimezoneSetting(bot, self.page),
            HourSetting(bot, self.page),
            PrefixSetting(bot, self.page),
        ]
