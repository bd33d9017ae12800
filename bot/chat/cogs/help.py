"""`help`, which a bare mention of the bot also shows."""

import re

import discord
from discord.ext import commands

from bot.chat.hybrid import hybrid
from bot.chat.messages.help import help_message
from bot.chat.replies import Context, send
from bot.services.settings import SettingsService


class Help(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, settings: SettingsService) -> None:
        self._bot = bot
        self._settings = settings

    @hybrid()
    async def help(self, ctx: Context) -> None:
        """How to use Word Ladder"""
        hears_prefix = self._bot.intents.message_content or ctx.guild is None
        prefix = self._settings.prefix(ctx.guild.id if ctx.guild else None)
        if not hears_prefix:
            prefix = f"@{ctx.me.display_name} "
        await send(ctx, help_message(prefix), discreet=True)

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        mention = re.fullmatch(r"<@!?(\d+)>", message.content.strip())
        me = self._bot.user
        if mention and me and int(mention[1]) == me.id and not message.author.bot:
            await self.help(await self._bot.get_context(message))
