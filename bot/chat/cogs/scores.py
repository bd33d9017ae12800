"""`scores`: moderating the daily's results."""

import discord
from discord.app_commands import default_permissions, describe
from discord.ext import commands

from bot.chat.admins import AdminCog, admin_of, refuse_unknown_subcommand, require_manager
from bot.chat.converters import PuzzleNumber, PuzzleNumberOrNone, UserId
from bot.chat.documents import document
from bot.chat.hybrid import hybrid, hybrid_group, servers_only
from bot.chat.messages import scores as messages
from bot.chat.messages.reply import Reply
from bot.chat.origin import Context, can_attach, server_of
from bot.chat.replies import in_time, send, whisper_in_time
from bot.chat.router import Router
from bot.core.moderation import Admin
from bot.errors import InputError, UsageError
from bot.services.moderation import ModerationService

MEMBER_HELP = "Whose result. For someone who has left, paste their user ID"


class Scores(AdminCog):
    def __init__(self, service: ModerationService, router: Router) -> None:
        self._service = service
        router.add(messages.EXPORT_BUTTON, self._download)

    @hybrid_group(usage="void|restore|excuse|export|log", example="void @member 12")
    @default_permissions(manage_guild=True)
    @servers_only
    async def scores(self, ctx: Context) -> None:
        """Moderate the daily's results"""
        refuse_unknown_subcommand(ctx, "scores command")
        raise UsageError("Say what to do.")

    @hybrid("member [number]", "@member 12", "member:@member number:12", group=scores)
    @describe(member=MEMBER_HELP, number="The puzzle's number. Today's, unless you give one")
    async def void(self, ctx: Context, member: UserId, number: PuzzleNumberOrNone = None) -> None:
        """Stop a result from counting"""
        await self._correct(ctx, member, number, is_voided=True)

    @hybrid("member [number]", "@member 12", "member:@member number:12", group=scores)
    @describe(
        member=MEMBER_HELP, number="The puzzle's number. The latest voided, unless you give one"
    )
    async def restore(
        self, ctx: Context, member: UserId, number: PuzzleNumberOrNone = None
    ) -> None:
        """Make a voided result count again"""
        await self._correct(ctx, member, number, is_voided=False)

    @hybrid("number", "12", "number:12", group=scores)
    @describe(number="The puzzle's number")
    async def excuse(self, ctx: Context, number: PuzzleNumber) -> None:
        """Let a day break nobody's streak"""
        await in_time(ctx, self._service.excuse(admin_of(ctx), number), private=True)
        await send(ctx, messages.excused_message(number), discreet=True)

    @hybrid(group=scores)
    async def export(self, ctx: Context) -> None:
        """Get all the daily's results as CSV, privately"""
        if ctx.interaction:
            await whisper_in_time(ctx.interaction, self._csv(ctx.interaction))
        else:
            await send(ctx, messages.export_offer(ctx.author.id))

    @hybrid("[page]", "2", "page:2", group=scores)
    @describe(page="1 is the newest")
    async def log(self, ctx: Context, page: commands.Range[int, 1, 100_000] = 1) -> None:
        """See who changed this server's scores and words"""
        found = await in_time(ctx, self._service.log(server_of(ctx).id, page), private=True)
        await send(ctx, messages.log_message(*found, page), discreet=True)

    async def _correct(
        self, ctx: Context, user_id: int, number: int | None, is_voided: bool
    ) -> None:
        work = self._service.set_voided(admin_of(ctx), user_id, number, is_voided)
        correction = await in_time(ctx, work, private=True)
        await send(ctx, messages.correction_message(correction), discreet=True)

    async def _download(self, interaction: discord.Interaction, asker: str) -> None:
        if interaction.user.id != int(asker):
            raise InputError("That file is only for the person who asked.")
        require_manager(interaction.permissions)  # They may have lost it since.
        await whisper_in_time(interaction, self._csv(interaction))

    async def _csv(self, interaction: discord.Interaction) -> Reply:
        assert interaction.guild_id, "it is only ever offered in a server"
        if not can_attach(interaction):
            raise InputError("I need Attach Files here to send it. Allow that, or try elsewhere.")
        text = await self._service.export(Admin(interaction.guild_id, interaction.user.id))
        return messages.export_message(await document(text, "results.csv"), interaction.guild_id)
