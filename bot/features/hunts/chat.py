"""The Hunt button."""

import discord
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.features.hunts.service import HuntService
from bot.features.hunts.view import CLIMB
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.service.games import GameAction


class HuntsCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, hunts: HuntService, presenter: BoardPresenter) -> None:
        self._hunts = hunts
        self._presenter = presenter
        bot.router.add(CLIMB, self._climb)

    async def _climb(self, interaction: discord.Interaction, game: int) -> None:
        climb = self._hunts.climb(GameAction(game, interaction.user.id, interaction.guild_id))
        await self._presenter.show(interaction, climb)
