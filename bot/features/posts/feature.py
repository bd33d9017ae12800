"""What the posts feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.crowd.feature import Crowds
from bot.features.play.feature import Play
from bot.features.posts.chat import settings
from bot.features.posts.chat.daily import DailyCog
from bot.features.posts.chat.ping import PingCog
from bot.features.posts.chat.setup import SetupCog
from bot.features.posts.service.cards import CardService
from bot.features.posts.service.posts import PostService
from bot.features.posts.store import STORED_DATA
from bot.features.servers.feature import Servers
from bot.features.world.feature import World
from bot.runtime.context import Runtime


class Posts(Feature):
    stored_data = STORED_DATA

    def __init__(
        self, runtime: Runtime, servers: Servers, play: Play, world: World, crowd: Crowds
    ) -> None:
        self.cards = CardService(runtime, play.puzzles, play.snapshots, crowd.service)
        self.service = PostService(runtime, servers.settings, play.puzzles, self.cards)
        self._servers = servers
        self._play = play
        self._world = world

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        page = self._servers.page
        return [
            DailyCog(bot, self.cards, self._play.lobby, self._world.service, self._play.presenter),
            SetupCog(bot, self.service, page),
            PingCog(bot, self._servers.settings),
            settings.PostChannelSetting(bot, page, self.service),
            settings.PingedRoleSetting(bot, page),
            settings.OpenRoleSetting(bot, page),
            settings.PostingSetting(bot, page),
            settings.PublishingSetting(bot, page),
        ]
