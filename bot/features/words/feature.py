"""What the words feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.servers.feature import Servers
from bot.features.words.chat.commands import WordsCog
from bot.features.words.chat.settings import LengthSetting
from bot.features.words.service import cache
from bot.features.words.service.cache import WordCache
from bot.features.words.service.lists import WordsService
from bot.features.words.service.uploads import UploadService
from bot.features.words.service.vocabularies import Vocabularies
from bot.features.words.store import STORED_DATA
from bot.runtime.context import Runtime


class Words(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, servers: Servers) -> None:
        self.cache = WordCache(cache.MEMORY)
        self.vocabularies = Vocabularies(runtime, servers.settings.languages, self.cache)
        self.lists = WordsService(runtime, self.vocabularies)
        self.uploads = UploadService(runtime, self.vocabularies)
        self._page = servers.page

    async def warm_up(self) -> None:
        await self.vocabularies.warm_up()

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [
            WordsCog(bot, self.lists, self.uploads),
            LengthSetting(bot, self._page, self.vocabularies),
        ]
