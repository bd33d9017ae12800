"""What the relay feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.relay.chat.commands import RelayCog
from bot.features.relay.chat.settings import RelaySetting
from bot.features.relay.mode import RelayMode
from bot.features.relay.rules.relay import RELAY_CHANNEL
from bot.features.relay.service.news import RelayNews
from bot.features.relay.service.relays import RelayService
from bot.features.relay.store.privacy import STORED_DATA
from bot.features.servers.feature import Servers
from bot.features.words.feature import Words
from bot.runtime.context import Runtime


class Relay(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, servers: Servers, words: Words, play: Play) -> None:
        self.service = RelayService(runtime, words.vocabularies, play.puzzles)
        self.news = RelayNews(runtime, self.service, words.vocabularies)
        self._channels = servers.settings.cached(RELAY_CHANNEL)
        self._page = servers.page
        play.add_mode(RelayMode(self.news))

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [
            RelayCog(bot, self.service, self.news, self._channels),
            RelaySetting(bot, self._page),
        ]
