"""`words`."""

import re
from contextlib import suppress
from functools import partial
from typing import Self

import discord
from discord.app_commands import default_permissions, describe
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.commands import AdminCog, hybrid, hybrid_group, require_admin, servers_only
from bot.chat.internals import next_typed_word
from bot.chat.markup import code
from bot.chat.origin import Context, can_attach, can_reply_to, server_of
from bot.chat.replies import REQUEST_FAILED, defer_if_slow, send, update
from bot.engine.limits import UPLOAD
from bot.engine.words import unaccented
from bot.errors import UsageError, WordListError
from bot.features.servers.chat.arguments import admin_of
from bot.features.servers.rules.members import Admin
from bot.features.words.chat import encodings, messages, refusals
from bot.features.words.chat.copies import copy_of_words, rulings_files
from bot.features.words.chat.upload import UploadConversation
from bot.features.words.rules.errors import TooCostlyError, WordCountError, WordsError
from bot.features.words.service.lists import WordsService
from bot.features.words.service.uploads import IncomingFile, UploadService
from bot.locales import N_, _, language
from bot.locales.catalogues import catalogue
from bot.wordfiles.options import ReadOptions
from bot.wording.wordfiles import column_keywords


class UploadArguments(commands.FlagConverter):
    """Upload options, typed by prefix as "column:2 sheet:My words" or as on the command line."""

    column: str = commands.flag(default="", description=N_("The words' column, by name or number"))
    encoding: str = commands.flag(
        default="", description=N_("The file's encoding if it is not UTF-8, such as cp1251")
    )
    sheet: str = commands.flag(default="", description=N_("The sheet of an .xlsx file"))

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        option = r"(?:^|\s)(?:(?:--|—)(column|encoding|sheet)[ =]|(column|encoding|sheet) ?[:=])"
        before, *parts = re.split(option, argument, flags=re.IGNORECASE)
        if before.strip():
            raise UsageError(_("{text} is not an option.", text=code(before.strip())))
        self = cls()
        self.column = self.encoding = self.sheet = ""
        for dashed, labelled, value in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            if getattr(self, name := (dashed or labelled).lower()):
                shown = code(catalogue(language()).name(name))
                raise UsageError(_("Give {option} only once.", option=shown))
            setattr(self, name, value)
        return self

    def options(self) -> ReadOptions:
        column, encoding, sheet = (
            text.strip(" `'\"“”‘’") or None for text in (self.column, self.encoding, self.sheet)
        )
        keywords = {unaccented(typed): keyword for keyword, typed in column_keywords().items()}
        column = keywords.get(unaccented(column or ""), column)
        return ReadOptions(column, encoding, sheet, UPLOAD)


class WordsCog(AdminCog):
    def __init__(self, bot: WordLadderBot, service: WordsService, uploads: UploadService) -> None:
        self._service = service
        self._upload = UploadConversation(service, uploads)
        bot.router.add(messages.REPLACE_ANYWAY, self._upload.replace_anyway)
        bot.router.add(encodings.CHOOSE, self._upload.show_encoding)
        bot.router.add(encodings.CONFIRM, self._upload.confirm_encoding)
        bot.router.add(messages.RESET_ANYWAY, self._reset_anyway)
        bot.error_wording[WordsError] = refusals.refusal
        bot.error_wording[WordCountError] = refusals.bad_word_count
        bot.error_wording[TooCostlyError] = refusals.why_unusable

    @hybrid_group(
        N_("Choose which words count in this server"),
        "[show|upload|allow|block|reset]",
        "allow {slang}",
    )
    @default_permissions(manage_guild=True)
    @servers_only
    async def words(self, ctx: Context) -> None:
        if unknown := next_typed_word(ctx):
            raise UsageError(_("There is no words command called {name}.", name=code(unknown)))
        await self.show(ctx)

    @hybrid(N_("See this server's list, and the words allowed and blocked"), group=words)
    async def show(self, ctx: Context) -> None:
        overview = await defer_if_slow(ctx, self._service.overview(server_of(ctx).id), private=True)
        are_many = len(overview.rulings) > messages.RULINGS_SHOWN
        files = await rulings_files(overview.rulings) if are_many and can_attach(ctx) else []
        await send(ctx, messages.overview_message(overview, files), discreet=True)

    @hybrid(
        N_("Use your own word list, in any language"),
        "file [column:name] [encoding:name] [sheet:name]",
        "{attached}",
        "file:{your_list}",
        group=words,
    )
    @describe(
        file=N_(
            "A word list (text, CSV, JSON, .xlsx, .dic or gzip), or a rulings.csv that I sent you"
        )
    )
    async def upload(
        self, ctx: Context, file: discord.Attachment, *, arguments: UploadArguments
    ) -> None:
        if ctx.interaction is None and can_reply_to(ctx):
            with suppress(*REQUEST_FAILED):
                await ctx.typing()
        files = [file] if ctx.interaction else ctx.message.attachments
        incoming = [IncomingFile(each.filename, each.size, partial(_fetch, each)) for each in files]
        await self._upload.begin(ctx, incoming, arguments.options())

    @hybrid(
        N_("Accept a word here, from the next puzzle on"),
        "word",
        "{slang}",
        "word:{slang}",
        group=words,
    )
    @describe(word=N_("One word, or several"))
    async def allow(self, ctx: Context, *, word: str) -> None:
        await self._rule(ctx, word, is_allowed=True)

    @hybrid(
        N_("Refuse a word here, from the next puzzle on"),
        "word",
        "{step}",
        "word:{step}",
        group=words,
    )
    @describe(word=N_("One word, or several"))
    async def block(self, ctx: Context, *, word: str) -> None:
        await self._rule(ctx, word, is_allowed=False)

    @hybrid(
        N_("Go back to the built-in words, with none allowed or blocked"),
        "[word]",
        "{slang}",
        "word:{slang}",
        group=words,
    )
    @describe(word=N_("Stop allowing or blocking this word only"))
    async def reset(self, ctx: Context, *, word: str | None = None) -> None:
        admin = admin_of(ctx)
        if word:
            rulings = await defer_if_slow(ctx, self._service.reset_words(admin, word), private=True)
            await send(ctx, messages.taken_back_message(rulings), discreet=True)
        elif can_attach(ctx):
            await self._copy_then_reset(ctx, admin)
        else:
            await send(ctx, messages.reset_question(is_too_large=False), discreet=True)

    async def _copy_then_reset(self, ctx: Context, admin: Admin) -> None:
        """Sends a copy of the words, and resets them only if it arrives."""
        work = copy_of_words(self._service, admin.server_id)
        held, files = await defer_if_slow(ctx, work, private=True)
        if files is None:
            await send(ctx, messages.reset_question(is_too_large=True), discreet=True)
        elif await send(ctx, messages.copy_message(held, files), discreet=True):
            dropped = await self._service.reset(admin, held)
            await send(ctx, messages.reset_message(dropped), discreet=True)

    async def _reset_anyway(self, interaction: discord.Interaction) -> None:
        require_admin(interaction)
        work = self._service.reset(admin_of(interaction))
        await update(interaction, messages.reset_message(await defer_if_slow(interaction, work)))

    async def _rule(self, ctx: Context, text: str, is_allowed: bool) -> None:
        work = self._service.rule(admin_of(ctx), text, is_allowed)
        before = await defer_if_slow(ctx, work, private=True)
        await send(ctx, messages.ruling_message(before, is_allowed), discreet=True)


async def _fetch(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except (discord.HTTPException, OSError) as error:
        raise WordListError(_("I could not download it from Discord. Try again.")) from error
