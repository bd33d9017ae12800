"""`leaderboard`."""

import discord
from discord.app_commands import Choice, choices, describe
from discord.ext import commands

from bot.chat.hybrid import hybrid, servers_only
from bot.chat.messages import leaderboards as messages
from bot.chat.messages.reply import Reply
from bot.chat.origin import Context, server_of
from bot.chat.replies import in_time, send, update, whisper_in_time
from bot.chat.router import Router
from bot.core.leaderboards import Period, parse_period
from bot.errors import InputError
from bot.services.leaderboards import LeaderboardService


class Leaderboards(commands.Cog):
    def __init__(self, service: LeaderboardService, router: Router) -> None:
        self._service = service
        router.add(messages.SHOW_BUTTON, self._show)
        router.add(messages.PAGE_BUTTON, self._turn_page)

    @hybrid(usage="[today|week|month|all|streak]", example="month", slash_example="period:month")
    @describe(period="This week, unless you choose another")
    @choices(period=[Choice(name=period.value, value=period.value) for period in Period])
    @servers_only
    async def leaderboard(self, ctx: Context, *, period: str = Period.WEEK.value) -> None:
        """See who leads the daily puzzle here"""
        work = self._page(server_of(ctx).id, ctx.author, parse_period(period))
        await send(ctx, await in_time(ctx, work))

    async def _show(self, interaction: discord.Interaction, server: str) -> None:
        if interaction.guild_id != int(server):  # A board can be open in a DM.
            raise InputError("Use `/leaderboard` in the server whose puzzle that is.")
        await self._own_copy(interaction, Period.WEEK, page=0)

    async def _turn_page(
        self, interaction: discord.Interaction, period: str, asker: str, page: str
    ) -> None:
        """Anyone but the asker gets a copy, so that each sees their own row."""
        if interaction.user.id != int(asker):
            await self._own_copy(interaction, Period(period), int(page))
            return
        work = self._page(interaction.guild_id, interaction.user, Period(period), int(page))
        await update(interaction, await in_time(interaction, work))

    async def _own_copy(self, interaction: discord.Interaction, period: Period, page: int) -> None:
        work = self._page(interaction.guild_id, interaction.user, period, page)
        await whisper_in_time(interaction, work)

    async def _page(
        self, server_id: int | None, asker: discord.abc.User, period: Period, page: int = 0
    ) -> Reply:
        assert server_id, "leaderboards are only ever posted in servers"
        board = await self._service.page(server_id, asker.id, period, page)
        return messages.leaderboard_message(board, asker.id, asker.display_name)
