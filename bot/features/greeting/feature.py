"""What the greeting feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.greeting.chat.sending import GreetingCog
from bot.features.greeting.chat.setup import PostHereCog
from bot.features.greeting.service import GreetingService
from bot.features.greeting.store import STORED_DATA
from bot.features.posts.feature import Posts
from bot.features.servers.feature import Servers
from bot.runtime.context import Runtime


class Greeting(Feature):
    stored_data = STORED_DATA

    def __init__(self, runtime: Runtime, servers: Servers, posts: Posts) -> None:
        self.service = GreetingService(runtime, servers.settings)
        self._servers = servers
        self._posts = posts

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        settings = self._servers.settings
        return [
            GreetingCog(bot, self.service, settings),
            PostHereCog(bot, self._posts.service, settings, self._servers.page),
        ]
