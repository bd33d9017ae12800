"""`privacy`. Its buttons act for whoever presses them, and answer privately."""

import discord
from discord.ext import commands

from bot.chat.documents import document
from bot.chat.hybrid import hybrid
from bot.chat.messages import privacy as messages
from bot.chat.messages.reply import Reply
from bot.chat.origin import Context, can_attach
from bot.chat.replies import answer_privately, send, update, whisper, whisper_in_time
from bot.chat.router import Router
from bot.errors import InputError
from bot.services.privacy import PrivacyService


class Privacy(commands.Cog):
    def __init__(self, service: PrivacyService, policy_url: str | None, router: Router) -> None:
        self._service = service
        self._policy_url = policy_url
        router.add(messages.EXPORT_BUTTON, self._export)
        router.add(messages.ERASE_BUTTON, self._ask_to_confirm)
        router.add(messages.CONFIRM_BUTTON, self._erase)
        router.add(messages.KEEP_BUTTON, self._keep)

    @hybrid()
    async def privacy(self, ctx: Context) -> None:
        """See what is stored about you, download it, or erase it"""
        await send(ctx, messages.privacy_message(self._policy_url), discreet=True)

    async def _export(self, interaction: discord.Interaction) -> None:
        if not can_attach(interaction):
            raise InputError("I may not attach files here. Send me `/privacy` in a DM instead.")

        async def data() -> Reply:
            text = await self._service.export(interaction.user.id)
            return messages.export_message(await document(text, "my-data.json"))

        await whisper_in_time(interaction, data())

    async def _ask_to_confirm(self, interaction: discord.Interaction) -> None:
        await whisper(interaction, messages.ERASE_QUESTION)

    async def _erase(self, interaction: discord.Interaction) -> None:
        async def erased() -> Reply:
            await self._service.erase(interaction.user.id)
            return messages.ERASED

        await answer_privately(interaction, erased())

    async def _keep(self, interaction: discord.Interaction) -> None:
        await update(interaction, messages.KEPT)
