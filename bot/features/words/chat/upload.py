"""The conversation that follows `words upload`, which loses no list without a copy or a yes."""

import discord
from cachetools import TTLCache

from bot.chat.commands import require_admin
from bot.chat.origin import Context, can_attach
from bot.chat.replies import defer_if_slow, send, update
from bot.errors import InputError, WordListError
from bot.features.servers.chat.arguments import admin_of
from bot.features.servers.rules.members import Admin
from bot.features.words.chat import messages, refusals
from bot.features.words.chat.copies import copy_of_words
from bot.features.words.rules.rulings import Rulings
from bot.features.words.service.lists import WordsService
from bot.features.words.service.uploads import (
    MOST_UPLOADS_AT_ONCE,
    IncomingFile,
    TriedList,
    UploadService,
)
from bot.locales import _
from bot.runtime.clock import MINUTE
from bot.wordfiles.options import ReadOptions

QUESTION_LASTS = 10 * MINUTE


class UploadConversation:
    def __init__(self, lists: WordsService, uploads: UploadService) -> None:
        self._lists = lists
        self._uploads = uploads
        self._awaiting_a_yes: TTLCache[Admin, TriedList] = TTLCache(
            MOST_UPLOADS_AT_ONCE, QUESTION_LASTS
        )

    async def begin(self, ctx: Context, file: IncomingFile, options: ReadOptions) -> None:
        admin = admin_of(ctx)
        try:
            work = self._uploads.read(admin.server_id, file, options)
            found = await defer_if_slow(ctx, work, private=True)
        except WordListError as error:
            await send(ctx, refusals.unusable_upload_message(file.name, error), discreet=True)
            return
        if isinstance(found, Rulings):
            await self._lists.load_rulings(admin, found)
            await send(ctx, messages.rulings_loaded_message(found), discreet=True)
        elif found.replaces is None or await self._hand_back_the_old_list(ctx, found):
            overview = await self._uploads.save(admin, found)
            await send(ctx, messages.upload_message(found.upload, overview), discreet=True)

    async def replace_anyway(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        admin = Admin(interaction.guild_id or 0, interaction.user.id)
        if (tried := self._awaiting_a_yes.pop(admin, None)) is None:
            raise InputError(_("I no longer have a file of yours. Please upload it again."))
        overview = await defer_if_slow(interaction, self._uploads.save(admin, tried))
        await update(interaction, messages.upload_message(tried.upload, overview))

    async def _hand_back_the_old_list(self, ctx: Context, tried: TriedList) -> bool:
        """Returns whether Discord has taken a copy. Where there can be none, it asks instead."""
        admin, files = admin_of(ctx), None
        if can_attach(ctx):
            work = copy_of_words(self._lists, admin.server_id)
            held, files = await defer_if_slow(ctx, work, private=True)
        if files is None:
            self._awaiting_a_yes[admin] = tried
            await send(ctx, messages.replace_question(is_too_large=can_attach(ctx)), discreet=True)
            return False
        return await send(ctx, messages.copy_message(held, files), discreet=True)
