"""What the privacy feature adds to the bot."""

from collections.abc import Sequence

from bot.chat.client import WordLadderBot
from bot.chat.commands import Cog
from bot.features.base import Feature
from bot.features.privacy.chat import PrivacyCog
from bot.features.privacy.service import PrivacyService
from bot.features.webboard.feature import WebBoard
from bot.runtime import jobs
from bot.runtime.context import Runtime


class Privacy(Feature):
    def __init__(self, runtime: Runtime, features: Sequence[Feature], webboard: WebBoard) -> None:
        """`features` are all the others, from the bottom up."""
        parts = [jobs.STORED_DATA, *(feature.stored_data for feature in features)]
        self.service = PrivacyService(runtime, parts)
        self._sign_out_buttons = webboard.entrances.sign_out_buttons

    def cogs(self, bot: WordLadderBot) -> list[Cog]:
        return [PrivacyCog(bot, self.service, self._sign_out_buttons)]
