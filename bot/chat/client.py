"""The bot, and the wiring of its parts."""

import asyncio
import logging
from random import Random, SystemRandom
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.cogs.admin import Admin
from bot.chat.cogs.duels import Duels
from bot.chat.cogs.games import Games
from bot.chat.cogs.help import Help
from bot.chat.cogs.ladders import Ladders
from bot.chat.cogs.leaderboards import Leaderboards
from bot.chat.cogs.lobby import Lobby
from bot.chat.cogs.privacy import Privacy
from bot.chat.cogs.scheduler import Scheduler, Sleep
from bot.chat.cogs.scores import Scores
from bot.chat.cogs.stats import Stats
from bot.chat.cogs.words import Words
from bot.chat.courier import Courier
from bot.chat.errors import report
from bot.chat.permissions import INVITED_WITH
from bot.chat.replies import Context
from bot.chat.router import Router
from bot.chat.sync import sync_if_changed
from bot.config import Settings
from bot.services.wiring import Services
from bot.sources.english import english

log = logging.getLogger(__name__)


def now() -> int:
    """By discord.py's clock, which is the one that SimCord can move."""
    return int(discord.utils.utcnow().timestamp())


class Tree(app_commands.CommandTree[Any]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await report(interaction, error)


class WordLadderBot(commands.AutoShardedBot):
    def __init__(
        self,
        settings: Settings,
        *,
        message_content: bool = True,
        rng: Random | None = None,
        sleep: Sleep = asyncio.sleep,
    ) -> None:
        # The bot has no use for voice, so its missing libraries deserve no warning.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=self._prefixes,
            case_insensitive=True,
            strip_after_prefix=True,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True, messages=True, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            max_messages=None,
        )
        self.settings = settings
        self.router = Router()
        self.services: Services | None = None
        self._rng = rng or SystemRandom()
        self._sleep = sleep

    async def setup_hook(self) -> None:
        data_dir, router = self.settings.data_dir, self.router
        self.services = services = await Services.open(
            data_dir, self.settings.prefix, english(), now, self._rng
        )
        courier = Courier(self)
        policy_url = str(self.settings.privacy_url) if self.settings.privacy_url else None
        for cog in (
            Ladders(services.ladders, services.spoilers, router),
            Lobby(services.lobby, router),
            Games(services.games, services.duels, courier, router),
            Duels(services.duels, services.games, router),
            Stats(services.stats),
            Leaderboards(services.leaderboards, router),
            Admin(services.settings, services.posts, courier),
            Words(services.words),
            Scores(services.moderation, router),
            Privacy(services.privacy, policy_url, router),
            Scheduler(self, services, courier, self._sleep),
            Help(self, services.settings),
        ):
            await self.add_cog(cog)
        await sync_if_changed(self.tree, data_dir)

    async def close(self) -> None:
        try:
            await super().close()
        finally:
            if self.services:
                await self.services.database.close()

    def _prefixes(self, _: object, message: discord.Message) -> list[str]:
        server_id = message.guild.id if message.guild else None
        prefix = self.services.settings.prefix(server_id) if self.services else self.settings.prefix
        return commands.when_mentioned_or(prefix)(self, message)

    async def on_ready(self) -> None:
        log.info("Connected as %s, in %d servers", self.user, len(self.guilds))
        invite = discord.utils.oauth_url(str(self.application_id), permissions=INVITED_WITH)
        log.info("Add the bot to a server: %s", invite)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.dispatch(interaction)

    async def on_command_error(self, context: Context, error: commands.CommandError, /) -> None:
        await report(context, error)
