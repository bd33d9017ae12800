"""`scores`: moderating the daily's results, and seeing how the game is doing."""

from asyncio import to_thread
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any

import discord
from discord.app_commands import default_permissions, describe
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.commands import AdminCog, hybrid, hybrid_group, require_admin, servers_only
from bot.chat.converters import UserId
from bot.chat.errors import OUT_OF_DATE
from bot.chat.internals import next_typed_word
from bot.chat.markup import code
from bot.chat.origin import Context, can_attach, server_of
from bot.chat.replies import defer_if_slow, send, send_privately_when_ready
from bot.chat.reply import Reply, streamed_document
from bot.errors import InputError, UsageError
from bot.features.scores.chat import moderation_messages as messages
from bot.features.scores.chat.arguments import (
    REASON_HELP,
    CorrectionArguments,
    DayArguments,
    Reason,
)
from bot.features.scores.chat.log import (
    SHOW_BANS,
    SHOW_LOG,
    bans_message,
    log_message,
    private_offer,
)
from bot.features.scores.chat.pulse import pulse_message
from bot.features.scores.rules.moderation import ModerationError
from bot.features.scores.service.moderation import ModerationService
from bot.features.scores.service.pulse import PulseService
from bot.features.servers.chat.arguments import admin_of
from bot.locales import N_, _

MEMBER_HELP = N_("The member. For someone who has left, paste their user ID")
_RESULT_USAGE = ("member [number|range] [reason]", "{member} 12", "member:{member} number:12")
_BAN_USAGE = ("member [reason]", "{member}", "member:{member}")
_DAY_USAGE = ("[number]", "12", "number:12")
LAST_PAGE = 100_000


class ModerationCog(AdminCog):
    def __init__(
        self, bot: WordLadderBot, service: ModerationService, pulses: PulseService
    ) -> None:
        self._bot = bot
        self._service = service
        self._pulses = pulses
        bot.router.add(messages.SEND_EXPORT, self._download)
        bot.router.add(messages.SEND_EXPORT_UP_TO, self._download)
        bot.router.add(SHOW_LOG, partial(_show_when_pressed, self._log_page))
        bot.router.add(SHOW_BANS, partial(_show_when_pressed, self._bans_page))
        bot.error_wording[ModerationError] = messages.refusal

    @hybrid_group(
        N_("See who is playing, and moderate the results"),
        "pulse|void|restore|ban|unban|bans|excuse|unexcuse|export|log",
        "void {member} 12",
    )
    @default_permissions(manage_guild=True)
    @servers_only
    async def scores(self, ctx: Context) -> None:
        if unknown := next_typed_word(ctx):
            raise UsageError(_("There is no scores command called {name}.", name=code(unknown)))
        raise UsageError(_("Say what to do."))

    @hybrid(N_("See how the game is doing in this server, with a chart"), group=scores)
    async def pulse(self, ctx: Context) -> None:
        async def reply() -> Reply:
            figures = await self._pulses.read(server_of(ctx).id)
            return await to_thread(pulse_message, figures, can_attach(ctx))

        await send(ctx, await defer_if_slow(ctx, reply(), private=True), discreet=True)

    @hybrid(N_("Stop a result, or a range of them, from counting"), *_RESULT_USAGE, group=scores)
    @describe(member=MEMBER_HELP)
    async def void(self, ctx: Context, member: UserId, *, arguments: CorrectionArguments) -> None:
        await self._correct(ctx, member, arguments, is_voided=True)

    @hybrid(N_("Make voided results count again"), *_RESULT_USAGE, group=scores)
    @describe(member=MEMBER_HELP)
    async def restore(
        self, ctx: Context, member: UserId, *, arguments: CorrectionArguments
    ) -> None:
        await self._correct(ctx, member, arguments, is_voided=False)

    @hybrid(N_("Keep a member off leaderboards, recaps and rewards"), *_BAN_USAGE, group=scores)
    @describe(member=MEMBER_HELP, reason=REASON_HELP)
    async def ban(self, ctx: Context, member: UserId, *, reason: Reason = "") -> None:
        await self._set_banned(ctx, member, reason, is_banned=True)

    @hybrid(N_("End a member's ban"), *_BAN_USAGE, group=scores)
    @describe(member=MEMBER_HELP, reason=REASON_HELP)
    async def unban(self, ctx: Context, member: UserId, *, reason: Reason = "") -> None:
        await self._set_banned(ctx, member, reason, is_banned=False)

    @hybrid(N_("See who is banned"), "[page]", "2", "page:2", group=scores, takes_a_choice=True)
    @describe(page=N_("Which page, if there are many"))
    async def bans(self, ctx: Context, page: commands.Range[int, 1, LAST_PAGE] = 1) -> None:
        if ctx.interaction:
            await send_privately_when_ready(ctx.interaction, self._bans_page(ctx.interaction, page))
        else:
            await send(ctx, private_offer(SHOW_BANS.of(page)))

    @hybrid(
        N_("Excuse a day, so that missing it breaks nobody's streak"), *_DAY_USAGE, group=scores
    )
    async def excuse(self, ctx: Context, *, day: DayArguments) -> None:
        await self._set_excused(ctx, day.number, is_excused=True)

    @hybrid(
        N_("Stop excusing a day, so that missing it can break a streak again"),
        *_DAY_USAGE,
        group=scores,
    )
    async def unexcuse(self, ctx: Context, *, day: DayArguments) -> None:
        await self._set_excused(ctx, day.number, is_excused=False)

    @hybrid(N_("Get the daily's results as CSV, privately"), *_DAY_USAGE, group=scores)
    async def export(self, ctx: Context, *, day: DayArguments) -> None:
        if ctx.interaction:
            await send_privately_when_ready(ctx.interaction, self._csv(ctx.interaction, day.number))
        else:
            await send(ctx, messages.export_offer(ctx.author.id, day.number))

    @hybrid(
        N_("See who changed this server's scores, words and settings"),
        "[page]",
        "2",
        "page:2",
        group=scores,
        takes_a_choice=True,
    )
    @describe(page=N_("Which page. Page 1 has the newest changes"))
    async def log(self, ctx: Context, page: commands.Range[int, 1, LAST_PAGE] = 1) -> None:
        if ctx.interaction:
            await send_privately_when_ready(ctx.interaction, self._log_page(ctx.interaction, page))
        else:
            await send(ctx, private_offer(SHOW_LOG.of(page)))

    async def _bans_page(self, interaction: discord.Interaction, page: int) -> Reply:
        return bans_message(await self._service.banned(server_of(interaction).id), page)

    async def _log_page(self, interaction: discord.Interaction, page: int) -> Reply:
        return log_message(
            self._bot, *await self._service.log(server_of(interaction).id, page), page
        )

    async def _set_excused(self, ctx: Context, asked: int | None, is_excused: bool) -> None:
        work = self._service.set_excused(admin_of(ctx), asked, is_excused)
        number = await defer_if_slow(ctx, work, private=True)
        await send(ctx, messages.excused_message(number, is_excused), discreet=True)

    async def _set_banned(self, ctx: Context, user_id: int, reason: str, is_banned: bool) -> None:
        work = self._service.set_banned(admin_of(ctx), user_id, is_banned, reason)
        await defer_if_slow(ctx, work, private=True)
        await send(ctx, messages.ban_message(user_id, is_banned), discreet=True)

    async def _correct(
        self, ctx: Context, user_id: int, asked: CorrectionArguments, is_voided: bool
    ) -> None:
        work = self._service.set_voided(
            admin_of(ctx), user_id, asked.number, is_voided, asked.to, asked.reason
        )
        correction = await defer_if_slow(ctx, work, private=True)
        await send(ctx, messages.correction_message(correction), discreet=True)

    async def _download(
        self, interaction: discord.Interaction, asker: int, last: int | None = None
    ) -> None:
        if interaction.user.id != asker:
            raise InputError(_("That file is only for the person who asked."))
        # They may have lost the permission since they asked.
        require_admin(interaction)
        await send_privately_when_ready(interaction, self._csv(interaction, last))

    async def _csv(self, interaction: discord.Interaction, last: int | None) -> Reply:
        if not can_attach(interaction):
            raise InputError(
                _(
                    "I need the Attach Files permission to send it here. "
                    "Give me that, or try another channel."
                )
            )
        admin = admin_of(interaction)
        export = await self._service.export(admin, last, partial(streamed_document, "results.csv"))
        return messages.export_message(export, admin.server_id)


async def _show_when_pressed(
    build: Callable[[discord.Interaction, int], Coroutine[Any, Any, Reply]],
    interaction: discord.Interaction,
    page: int,
) -> None:
    require_admin(interaction)
    if not 1 <= page <= LAST_PAGE:
        raise InputError(_(OUT_OF_DATE))
    await send_privately_when_ready(interaction, build(interaction, page))
