"""`words`: a server's own list, and rulings on single words."""

from contextlib import suppress

import discord
from discord.app_commands import default_permissions, describe

from bot.chat.admins import AdminCog, admin_of, refuse_unknown_subcommand, require_manager
from bot.chat.arguments import UploadArguments
from bot.chat.documents import documents
from bot.chat.hybrid import hybrid, hybrid_group, servers_only
from bot.chat.messages import words as messages
from bot.chat.messages.reply import Reply
from bot.chat.origin import Context, can_attach, can_reply_to, server_of
from bot.chat.replies import in_time, send, update
from bot.chat.router import Router
from bot.core.moderation import Admin
from bot.errors import WordListError
from bot.services.uploads import IncomingFile, UploadService
from bot.services.words import WordsService


class Words(AdminCog):
    def __init__(self, service: WordsService, uploads: UploadService, router: Router) -> None:
        self._uploads = uploads
        self._service = service
        router.add(messages.RESET_BUTTON, self._reset_anyway)

    @hybrid_group(usage="[show|upload|allow|block|reset]", example="allow zoot")
    @default_permissions(manage_guild=True)
    @servers_only
    async def words(self, ctx: Context) -> None:
        """Choose which words count in this server"""
        refuse_unknown_subcommand(ctx, "words command")
        await self.show(ctx)

    @hybrid(group=words)
    async def show(self, ctx: Context) -> None:
        """See this server's list, and the words allowed and blocked"""
        overview = await in_time(ctx, self._service.overview(server_of(ctx).id), private=True)
        files = await documents(messages.files_of(overview.rulings) if can_attach(ctx) else {})
        await send(ctx, messages.overview_message(overview, files), discreet=True)

    @hybrid(
        "file [column:name] [encoding:name] [sheet:name]",
        "(with the file attached)",
        "file:(your list)",
        group=words,
    )
    @describe(file="A word list: text, CSV, JSON, .xlsx, .dic or gzip")
    async def upload(
        self, ctx: Context, file: discord.Attachment, *, arguments: UploadArguments
    ) -> None:
        """Use your own word list, in any language"""

        async def fetch() -> bytes:
            try:
                return await file.read()
            except (discord.HTTPException, OSError) as error:
                raise WordListError("Discord would not give it to me. Try again.") from error

        if ctx.interaction is None and can_reply_to(ctx):
            with suppress(discord.HTTPException):
                await ctx.typing()
        incoming = IncomingFile(file.filename, file.size, fetch)
        work = self._uploads.upload(admin_of(ctx), incoming, arguments.options())
        outcome = await in_time(ctx, work, private=True)
        await send(ctx, messages.upload_message(*outcome), discreet=True)

    @hybrid("word", "zoot", "word:zoot", group=words)
    @describe(word="One word, or several")
    async def allow(self, ctx: Context, *, word: str) -> None:
        """Accept a word here, from the next puzzle on"""
        await self._rule(ctx, word, is_allowed=True)

    @hybrid("word", "wold", "word:wold", group=words)
    @describe(word="One word, or several")
    async def block(self, ctx: Context, *, word: str) -> None:
        """Refuse a word here, from the next puzzle on"""
        await self._rule(ctx, word, is_allowed=False)

    @hybrid("[word]", "zoot", "word:zoot", group=words)
    @describe(word="Take back the ruling on this word only")
    async def reset(self, ctx: Context, *, word: str | None = None) -> None:
        """Go back to the built-in words, with none allowed or blocked"""
        admin = admin_of(ctx)
        if word:
            dropped = await in_time(ctx, self._service.reset_words(admin, word), private=True)
            reply = messages.taken_back_message(dropped)
        elif can_attach(ctx):
            reply = await in_time(ctx, self._reset_with_copies(admin), private=True)
        else:
            reply = messages.reset_question("I may not attach files here")
        await send(ctx, reply, discreet=True)

    async def _reset_with_copies(self, admin: Admin) -> Reply:
        held, word_list = await self._service.copy(admin.server_id)
        texts = messages.files_of(held.rulings, word_list)
        if len(copies := await documents(texts)) < len(texts):
            return messages.reset_question("The list is too large to attach")
        return messages.reset_message(await self._service.reset(admin, held), copies)

    async def _reset_anyway(self, interaction: discord.Interaction) -> None:
        require_manager(interaction.permissions)
        assert interaction.guild_id, "it is only ever offered in a server"
        work = self._service.reset(Admin(interaction.guild_id, interaction.user.id))
        await update(interaction, messages.reset_message(await in_time(interaction, work), []))

    async def _rule(self, ctx: Context, text: str, is_allowed: bool) -> None:
        before = await in_time(
            ctx, self._service.rule(admin_of(ctx), text, is_allowed), private=True
        )
        await send(ctx, messages.ruling_message(before, is_allowed), discreet=True)
