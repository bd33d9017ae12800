"""`help`, which a bare mention of the bot also shows."""

import re

import discord
from discord.ext import commands

from bot.chat.hybrid import hybrid
from bot.chat.messages.help import help_message
from bot.chat.origin import Context, joined_server
from bot.chat.replies import send
from bot.services.settings import SettingsService


class Help(commands.Cog):
    def __init__(self, bot: commands.AutoShardedBot, settings: SettingsService) -> None:
        self._bot = bot
        self._settings = settings

    @hybrid()
    async def help(self, ctx: Context) -> None:
        """How to play Word Ladder"""
        guild = joined_server(ctx)
        page = help_message(self._working_prefix(ctx), guild.id if guild else None)
        await send(ctx, page, discreet=True)

    def _working_prefix(self, ctx: Context) -> str | None:
        if ctx.guild is None:
            is_with_me = not (ctx.interaction and ctx.interaction.context.private_channel)
            return self._settings.prefix(None) if is_with_me else None
        if joined_server(ctx) is None:
            return None
        if self._bot.intents.message_content:
            return self._settings.prefix(ctx.guild.id)
        return f"@{ctx.me.display_name} "

    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        mention = re.fullmatch(r"<@!?(\d+)>", message.content.strip())
        me = self._bot.user
        if mention and me and int(mention[1]) == me.id and not message.author.bot:
            ctx = await self._bot.get_context(message)
            ctx.command = self.help
            await self._bot.invoke(ctx)
