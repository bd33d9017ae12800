"""`world`."""

import discord
from discord.app_commands import choices, describe
from discord.ext import commands

from bot.chat.client import HelpLine, Topic, WordLadderBot
from bot.chat.commands import hybrid
from bot.chat.origin import Context, server_id_of
from bot.chat.reply import PRIMARY, Button
from bot.engine.tokens import bare
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.servers.chat.arguments import find_language, language_choices
from bot.features.world.mode import PLAY_WORLD
from bot.features.world.service import WorldService
from bot.locales import N_, _, public_language


class WorldCog(commands.Cog):
    def __init__(self, bot: WordLadderBot, world: WorldService, presenter: BoardPresenter) -> None:
        self._world = world
        self._presenter = presenter
        bot.router.add(PLAY_WORLD, self._play)
        bot.help_lines.append(
            HelpLine(N_("`/world` today's puzzle for everyone, everywhere"), (Topic.PLAYING,))
        )

    @hybrid(
        N_("Play the world daily, which is the same for everyone"),
        "[language]",
        "es",
        "language:Español",
    )
    @describe(
        language=N_(
            "The puzzle's language. If left out, it is the server's, or your own outside a server"
        )
    )
    @choices(language=language_choices())
    async def world(self, ctx: Context, *, language: str = "") -> None:
        chosen = await find_language(language) if bare(language) else public_language()
        game = self._world.open(ctx.author.id, server_id_of(ctx), chosen)
        await self._presenter.show_or_offer(ctx, game)

    async def _play(self, interaction: discord.Interaction, language: str) -> None:
        chosen = await find_language(language)
        game = self._world.open(interaction.user.id, interaction.guild_id, chosen)
        await self._presenter.open(interaction, game)


def play_world(language: str) -> Button:
    return Button(_("Play"), PLAY_WORLD.of(language), style=PRIMARY)
