"""`words upload`. Before it replaces a list, it sends a copy or asks for confirmation."""

import discord
from cachetools import TTLCache

from bot.chat.commands import require_admin
from bot.chat.origin import Context, Source, can_attach
from bot.chat.replies import defer_if_slow, send, update
from bot.errors import InputError, WordListError
from bot.features.servers.chat.arguments import admin_of
from bot.features.servers.rules.members import Admin
from bot.features.words.chat import messages, refusals
from bot.features.words.chat.copies import copy_of_words
from bot.features.words.rules.errors import WordsError, WordsFault
from bot.features.words.rules.rulings import Rulings
from bot.features.words.service.lists import WordsService
from bot.features.words.service.uploads import (
    MOST_UPLOADS_AT_ONCE,
    CheckedList,
    IncomingFile,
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
        self._unconfirmed: TTLCache[Admin, tuple[CheckedList, Rulings | None]] = TTLCache(
            MOST_UPLOADS_AT_ONCE, QUESTION_LASTS
        )

    async def begin(self, ctx: Context, files: list[IncomingFile], options: ReadOptions) -> None:
        """Takes a list, rulings, or one of each. Nothing is saved unless every file can be read."""
        if len(files) > 2:
            raise WordsError(WordsFault.TOO_MANY_FILES)
        admin, checked, rulings = admin_of(ctx), None, None
        for file in files:
            try:
                work = self._uploads.read(admin.server_id, file, options)
                found = await defer_if_slow(ctx, work, private=True)
            except WordListError as error:
                await send(ctx, refusals.unusable_upload_message(file.name, error), discreet=True)
                return
            if isinstance(found, Rulings) and rulings is None:
                rulings = found
            elif isinstance(found, CheckedList) and checked is None:
                checked = found
            else:
                raise WordsError(WordsFault.TOO_MANY_FILES)
        if checked:
            if checked.replaces and not await self._send_copy_of_old_list(ctx, checked, rulings):
                return
            overview = await self._uploads.save(admin, checked)
            await send(ctx, messages.upload_message(checked.upload, overview), discreet=True)
        await self._load_rulings(ctx, admin, rulings)

    async def replace_anyway(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        admin = Admin(interaction.guild_id or 0, interaction.user.id)
        if (waiting := self._unconfirmed.pop(admin, None)) is None:
            raise InputError(_("I no longer have a file of yours. Please upload it again."))
        checked, rulings = waiting
        overview = await defer_if_slow(interaction, self._uploads.save(admin, checked))
        await update(interaction, messages.upload_message(checked.upload, overview))
        await self._load_rulings(interaction, admin, rulings)

    async def _load_rulings(self, source: Source, admin: Admin, rulings: Rulings | None) -> None:
        if rulings:
            await self._lists.load_rulings(admin, rulings)
        if rulings is not None:
            await send(source, messages.rulings_loaded_message(rulings), discreet=True)

    async def _send_copy_of_old_list(
        self, ctx: Context, checked: CheckedList, rulings: Rulings | None
    ) -> bool:
        """Returns whether the copy was sent. If none can be attached, it asks for confirmation."""
        admin, files = admin_of(ctx), None
        if can_attach(ctx):
            work = copy_of_words(self._lists, admin.server_id)
            held, files = await defer_if_slow(ctx, work, private=True)
        if files is None:
            self._unconfirmed[admin] = checked, rulings
            await send(ctx, messages.replace_question(is_too_large=can_attach(ctx)), discreet=True)
            return False
        return await send(ctx, messages.copy_message(held, files), discreet=True)
