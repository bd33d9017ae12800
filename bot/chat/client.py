"""The bot, and the wiring of its parts."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.cogs.help import Help
from bot.chat.cogs.ladders import Ladders
from bot.chat.errors import report
from bot.chat.replies import Context
from bot.chat.router import Router
from bot.chat.sync import sync_if_changed
from bot.config import Settings
from bot.services.ladders import LadderService
from bot.sources.english import english

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
)


class Tree(app_commands.CommandTree[Any]):
    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await report(interaction, error)


class WordLadderBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, *, message_content: bool = True) -> None:
        # The bot has no use for voice, so its missing libraries deserve no warning.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned_or(settings.prefix),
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

    async def setup_hook(self) -> None:
        ladders = LadderService(english())
        await ladders.warm_up()
        await self.add_cog(Ladders(ladders, self.router))
        await self.add_cog(Help(self, self.settings.prefix))
        await sync_if_changed(self.tree, self.settings.data_dir)

    async def on_ready(self) -> None:
        log.info("Connected as %s, in %d servers", self.user, len(self.guilds))
        invite = discord.utils.oauth_url(str(self.application_id), permissions=PERMISSIONS)
        log.info("Add the bot to a server: %s", invite)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await self.router.dispatch(interaction)

    async def on_command_error(self, context: Context, error: commands.CommandError, /) -> None:
        await report(context, error)
