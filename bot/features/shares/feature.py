"""What the shares feature adds to the bot."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.play.feature import Play
from bot.features.servers.feature import Servers
from bot.features.shares.chat.delivery import SharesCog
from bot.features.shares.chat.redirect import ShareRedirector
from bot.features.shares.chat.settings import ResultsChannelSetting, ResultsSetting
from bot.features.shares.service import ShareService
from bot.features.shares.store import STORED_DATA
from bot.runtime.context import Runtime


class Shares(Feature):
    stored_data = STORED_DATA
    redirector: ShareRedirector  # Set in `cogs`, since it needs the bot.

    def __init__(self, runtime: Runtime, servers: Servers, play: Play) -> None:
        self.service = ShareService(runtime, play.games)
        self._presenter = play.presenter
        self._page = servers.page

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        self.redirector = ShareRedirector(bot, self.service, self._presenter)
        return [
            SharesCog(bot, self.service, self._presenter),
            ResultsSetting(bot, self._page),
            ResultsChannelSetting(bot, self._page),
        ]
