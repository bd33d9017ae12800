"""`schedule`."""

import re
from dataclasses import replace
from typing import Self

import discord
from discord.app_commands import default_permissions, describe
from discord.ext import commands

from bot.chat.client import WordLadderBot
from bot.chat.commands import AdminCog, hybrid, hybrid_group, require_admin, servers_only
from bot.chat.internals import next_typed_word
from bot.chat.origin import Context, server_of
from bot.chat.replies import answer_privately, defer_if_slow, delete_command, say, send
from bot.chat.reply import Reply
from bot.engine.tokens import one_word
from bot.errors import InputError
from bot.features.play.rules.drawing import Plan
from bot.features.schedule.chat import messages
from bot.features.schedule.chat.dates import MOST_WORDS, readings_of
from bot.features.schedule.rules import ScheduleError
from bot.features.schedule.service import ScheduleService
from bot.features.servers.chat.arguments import admin_of
from bot.locales import N_, _

DATE_HELP = N_("Such as 14 Feb or tomorrow, with a year if you like")
_PAIR_AND_TITLE = re.compile(
    r"(?:from\s+(?=\S+\s+to\s))?([^\s\d→>,]+?)(?:\s*(?:→|-+>|,)\s*|\s+(?:to\s+)?)(\S+)\s*(.*)",
    re.S | re.I,
)


class PlanArguments(commands.FlagConverter):
    """By prefix these come in order. They are checked only after the message has been deleted."""

    date: str = commands.flag(description=DATE_HELP)
    start: str = commands.flag(description=N_("The first word"))
    end: str = commands.flag(description=N_("The last word"))
    title: str = commands.flag(default="", description=N_("A title for the event or the theme"))

    @classmethod
    async def convert(cls, ctx: Context, argument: str) -> Self:
        self, words = cls(), argument.split()
        sizes = range(min(len(words), MOST_WORDS), 0, -1)
        size = next((n for n in sizes if readings_of(" ".join(words[:n]))), 1)
        found = _PAIR_AND_TITLE.fullmatch(" ".join(words[size:]))
        self.date = " ".join(words[:size])
        self.start, self.end, self.title = found.groups() if found else ("", "", "")
        return self


class ScheduleCog(AdminCog):
    def __init__(self, bot: WordLadderBot, service: ScheduleService) -> None:
        self._service = service
        bot.router.add(messages.SHOW_PLANS, self._show)
        bot.error_wording[ScheduleError] = messages.schedule_refusal

    @hybrid_group(N_("Choose the daily puzzle's two words for a date"), "add|list|remove", "list")
    @default_permissions(manage_guild=True)
    @servers_only
    async def schedule(self, ctx: Context) -> None:
        if next_typed_word(ctx):  # It may be a pair, with a slip in the word before it.
            reply = Reply(_("**Not scheduled.** Say `add`, `list` or `remove` first."))
            await _answer_publicly(ctx, reply, await delete_command(ctx))
        else:
            await send(ctx, messages.list_offer())

    @hybrid(
        N_("Set the two words and a title for a date. They stay secret until then"),
        "date start end [title]",
        "tomorrow {start} {end} {title}",
        "date:tomorrow start:{start} end:{end}",
        group=schedule,
    )
    async def add(self, ctx: Context, *, arguments: PlanArguments) -> None:
        if ctx.interaction:
            reply = await defer_if_slow(ctx, self._add(ctx, arguments), private=True)
            await send(ctx, reply, discreet=True)
            return
        was_deleted = await delete_command(ctx)
        try:
            reply = await self._add(ctx, arguments)
        except InputError as error:
            reply = Reply(f"{_('**Not scheduled.**')} {messages.secret_refusal(error)}")
        await _answer_publicly(ctx, reply, was_deleted)

    @hybrid(N_("See the scheduled puzzles, privately"), group=schedule, name="list")
    async def show(self, ctx: Context) -> None:
        if ctx.interaction:
            await answer_privately(ctx.interaction, self._page(ctx.interaction, 0))
        else:
            await send(ctx, messages.list_offer())

    @hybrid(
        N_("Remove a scheduled puzzle, so that its date gets a random one"),
        "date",
        "{date}",
        "date:{date}",
        group=schedule,
    )
    @describe(date=DATE_HELP)
    async def remove(self, ctx: Context, *, date: str) -> None:
        work = self._service.remove(admin_of(ctx), readings_of(date))
        day = await defer_if_slow(ctx, work, private=True)
        await send(ctx, messages.removed_message(day), discreet=True)

    async def _add(self, ctx: Context, typed: PlanArguments) -> Reply:
        plan = Plan(one_word(typed.start, "start"), one_word(typed.end, "end"), typed.title)
        day, puzzle = await self._service.add(admin_of(ctx), readings_of(typed.date), plan)
        return messages.added_message(day, puzzle, is_private=ctx.interaction is not None)

    async def _show(self, interaction: discord.Interaction, page: int) -> None:
        require_admin(interaction)
        await answer_privately(interaction, self._page(interaction, page))

    async def _page(self, interaction: discord.Interaction, page: int) -> Reply:
        return messages.list_message(await self._service.plans(server_of(interaction).id), page)


async def _answer_publicly(ctx: Context, reply: Reply, was_deleted: bool) -> None:
    if not was_deleted:
        reply = replace(reply, text=f"{reply.text}\n{messages.still_in_view()}")
    await say(ctx, reply)  # A reply would quote the message.
