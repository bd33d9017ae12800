"""The greeting's button for admins, which does what `setup` does in that channel."""

from functools import partial

import discord
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.origin import server_of
from bot.chat.replies import answer_privately
from bot.chat.reply import Button, Reply
from bot.custom_ids import CustomId
from bot.features.greeting.chat.message import POST_HERE
from bot.features.posts.chat.channel import edit_post
from bot.features.posts.chat.setup import AFTER_SETUP
from bot.features.posts.rules import POST_CHANNEL
from bot.features.posts.service.posts import PostService
from bot.features.servers.chat.arguments import admin_of
from bot.features.servers.chat.page import SettingsPage
from bot.features.servers.service.settings import SettingsService
from bot.locales import _

MOVE_HERE = CustomId("greeting:move")


class PostHereCog(commands.Cog):
    def __init__(
        self, bot: WordLadderBot, posts: PostService, settings: SettingsService, page: SettingsPage
    ) -> None:
        self._bot = bot
        self._posts = posts
        self._settings = settings
        self._page = page
        bot.router.add(POST_HERE, partial(self._press, may_move=False))
        bot.router.add(MOVE_HERE, partial(self._press, may_move=True))

    async def _press(self, interaction: discord.Interaction, may_move: bool) -> None:
        if not interaction.permissions.manage_guild:
            raise commands.CheckFailure(
                _(
                    "Ask an admin to set up the daily post: it needs the Manage Server "
                    "permission. You can still press **Play**."
                )
            )
        await answer_privately(interaction, self._set_up(interaction, may_move))

    async def _set_up(self, interaction: discord.Interaction, may_move: bool) -> Reply:
        guild, here = server_of(interaction), interaction.channel_id
        assert here
        chosen = (await self._settings.of(guild.id))[POST_CHANNEL]
        if chosen not in (None, here) and not may_move:
            text = _("The daily post is already set up, in {channel}.", channel=f"<#{chosen}>")
            return Reply(text, [Button(_("Move it here"), MOVE_HERE.of())])
        admin, edit = admin_of(interaction), partial(edit_post, self._bot.poster)
        overview, outcome = await self._posts.set_up(edit, admin, here, {})
        return await self._page.short_screen(self._bot, guild, _(AFTER_SETUP[outcome]), overview)
