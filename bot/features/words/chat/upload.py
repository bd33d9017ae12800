"""`words upload`. It asks about a guessed encoding, and sends a copy of a list that it replaces."""

import secrets
from dataclasses import dataclass, replace

import discord
from cachetools import TTLCache

from bot.chat.client import now
from bot.chat.commands import require_admin
from bot.chat.forms import chosen
from bot.chat.origin import Context, Source, can_attach, is_private_message
from bot.chat.replies import as_the_message_is, defer_if_slow, send, update
from bot.chat.reply import Reply
from bot.errors import InputError, WordListError
from bot.features.servers.chat.arguments import admin_of
from bot.features.servers.rules.members import Admin
from bot.features.words.chat import encodings, messages, refusals
from bot.features.words.chat.copies import copy_of_words
from bot.features.words.rules.errors import WordsError, WordsFault
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.upload import EncodingGuess
from bot.features.words.service.lists import WordsService
from bot.features.words.service.uploads import (
    MOST_UPLOADS_AT_ONCE,
    CheckedList,
    IncomingFile,
    UploadService,
)
from bot.locales import N_, _
from bot.runtime.clock import MINUTE
from bot.wordfiles.options import ReadOptions

QUESTION_LASTS = 10 * MINUTE
MOST_ENCODING_QUESTIONS = 1000
FORGOTTEN = N_("I no longer have your file. Please upload it again.")


@dataclass(frozen=True, slots=True)
class EncodingQuestion:
    """An upload that waits for its admin to confirm an encoding. Its files are fetched again."""

    number: int
    files: dict[IncomingFile, ReadOptions]
    about: IncomingFile
    guess: EncodingGuess


class UploadConversation:
    def __init__(self, lists: WordsService, uploads: UploadService) -> None:
        self._lists = lists
        self._uploads = uploads
        self._unconfirmed: TTLCache[Admin, tuple[CheckedList, Rulings | None]] = TTLCache(
            MOST_UPLOADS_AT_ONCE, QUESTION_LASTS, now
        )
        self._questions: TTLCache[Admin, EncodingQuestion] = TTLCache(
            MOST_ENCODING_QUESTIONS, QUESTION_LASTS, now
        )

    async def begin(self, ctx: Context, files: list[IncomingFile], options: ReadOptions) -> None:
        if len(files) > 2:
            raise WordsError(WordsFault.TOO_MANY_FILES)
        self._questions.pop(admin_of(ctx), None)
        await self._take(ctx, dict.fromkeys(files, options))

    async def show_encoding(self, interaction: discord.Interaction, question: int) -> None:
        encoding = chosen(interaction)
        asked = self._question(interaction, question, encoding)
        with as_the_message_is(interaction):
            reply = encodings.question_message(question, asked.about.name, asked.guess, encoding)
            await update(interaction, reply)

    async def confirm_encoding(
        self, interaction: discord.Interaction, question: int, encoding: str
    ) -> None:
        asked = self._question(interaction, question, encoding)
        del self._questions[admin_of(interaction)]
        options = replace(asked.files[asked.about], encoding=encoding)
        with as_the_message_is(interaction):
            await update(interaction, encodings.confirmed_message(asked.about.name, encoding))
            await self._take(interaction, asked.files | {asked.about: options})

    async def replace_anyway(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        if (waiting := self._unconfirmed.pop(admin := admin_of(interaction), None)) is None:
            raise InputError(_(FORGOTTEN))
        checked, rulings = waiting
        with as_the_message_is(interaction):
            overview = await defer_if_slow(interaction, self._uploads.save(admin, checked))
            await update(interaction, messages.upload_message(checked.upload, overview))
            await self._load_rulings(interaction, admin, rulings)

    def _question(
        self, interaction: discord.Interaction, number: int, encoding: str
    ) -> EncodingQuestion:
        require_admin(interaction)
        asked = self._questions.get(admin_of(interaction))
        if not asked or asked.number != number or encoding not in encodings.choices(asked.guess):
            raise InputError(_(FORGOTTEN))
        return asked

    async def _take(self, source: Source, files: dict[IncomingFile, ReadOptions]) -> None:
        """Takes a list, rulings, or one of each. Nothing is saved unless every file can be read."""
        admin, checked, rulings = admin_of(source), None, None
        for file, options in files.items():
            try:
                work = self._uploads.read(admin.server_id, file, options)
                found = await defer_if_slow(source, work, private=True)
            except WordListError as error:
                await _say(source, refusals.unusable_upload_message(file.name, error))
                return
            if isinstance(found, EncodingGuess):
                number = secrets.randbits(62)  # No older button has it, even after a restart.
                self._questions[admin] = EncodingQuestion(number, files, file, found)
                reply = encodings.question_message(number, file.name, found, found.encoding)
                await _ask(source, reply)
                return
            if isinstance(found, Rulings) and rulings is None:
                rulings = found
            elif isinstance(found, CheckedList) and checked is None:
                checked = found
            else:
                raise WordsError(WordsFault.TOO_MANY_FILES)
        if checked:
            if checked.replaces and not await self._send_copy(source, admin, checked, rulings):
                return
            overview = await self._uploads.save(admin, checked)
            await _say(source, messages.upload_message(checked.upload, overview))
        await self._load_rulings(source, admin, rulings)

    async def _load_rulings(self, source: Source, admin: Admin, rulings: Rulings | None) -> None:
        if rulings:
            await self._lists.load_rulings(admin, rulings)
        if rulings is not None:
            await _say(source, messages.rulings_loaded_message(rulings))

    async def _send_copy(
        self, source: Source, admin: Admin, checked: CheckedList, rulings: Rulings | None
    ) -> bool:
        """Returns whether the old list was sent. If it cannot be attached, the admin is asked."""
        files = None
        if can_attach(source):
            work = copy_of_words(self._lists, admin.server_id)
            held, files = await defer_if_slow(source, work, private=True)
        if files is None:
            self._unconfirmed[admin] = checked, rulings
            await _ask(source, messages.replace_question(is_too_large=can_attach(source)))
            return False
        return await _say(source, messages.copy_message(held, files))


async def _say(source: Source, reply: Reply) -> bool:
    """Answers in private, unless the upload was typed in the channel."""
    is_public = isinstance(source, discord.Interaction) and not is_private_message(source)
    return await send(source, reply, discreet=not is_public)


async def _ask(source: Source, reply: Reply) -> None:
    """Edits the first answer, since a moderator may use the buttons on that message only."""
    if isinstance(source, discord.Interaction):
        await update(source, reply)
    else:
        await _say(source, reply)
