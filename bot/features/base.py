"""What the wiring needs of a feature."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.runtime.stored_data import StoredData


class Feature:
    """The base of every feature. A constructor builds services, and listens to lower features."""

    stored_data = StoredData()

    async def warm_up(self) -> None:
        """Loads what the first request should not have to wait for."""

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        """Builds the feature's cogs. It is called again if reconnecting needs a new bot."""
        return []
