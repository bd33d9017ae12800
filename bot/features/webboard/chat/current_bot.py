"""The web server outlives any one connection to Discord, so it finds the bot here."""

from bot.chat.client import WordLadderBot
from bot.features.webboard.rules import AccessError, AccessFault


class CurrentBot:
    """`is_serving` says that the web server runs, and `has_activity` that it can be one."""

    def __init__(self) -> None:
        self.bot: WordLadderBot | None = None
        self.is_serving = False
        self.has_activity = False

    def connected(self) -> WordLadderBot:
        if self.bot is None or self.bot.is_closed() or not self.bot.is_ready():
            raise AccessError(AccessFault.DISCORD_UNAVAILABLE)
        return self.bot

    def application_id(self) -> int | None:
        return self.bot.application_id if self.bot else None
