"""What the wiring needs of a feature."""

from typing import TYPE_CHECKING

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.runtime.stored_data import StoredData

if TYPE_CHECKING:
    from bot.web.site import Site


class Feature:
    """The base of every feature. Its constructor builds its services, and adds its modes."""

    stored_data = StoredData()

    async def warm_up(self) -> None:
        """Loads what the first request should not have to wait for."""

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        """Builds the feature's cogs. It is called again if reconnecting needs a new bot."""
        return []

    def add_routes(self, site: "Site") -> None:
        """Is called only if the host has turned the web server on."""
