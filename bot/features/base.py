"""What the wiring needs of a feature."""

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.runtime.stored_data import StoredData


class Feature:
    """Its constructor builds its services, and listens to the features below it."""

    stored_data = StoredData()

    async def warm_up(self) -> None:
        """Loads what the first request should not have to wait for."""

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        """Called for each new bot, which a reconnection may need."""
        return []
