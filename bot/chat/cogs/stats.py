"""`stats`."""

from asyncio import to_thread

from discord.app_commands import describe
from discord.ext import commands

from bot.chat.converters import MemberOrNone
from bot.chat.hybrid import hybrid, servers_only
from bot.chat.messages.stats import stats_message
from bot.chat.origin import Context, can_attach, server_of
from bot.chat.replies import in_time, send
from bot.services.stats import StatsService


class Stats(commands.Cog):
    def __init__(self, service: StatsService) -> None:
        self._service = service

    @hybrid(usage="[member]", example="@friend", slash_example="member:@friend")
    @describe(member="Yourself, unless you choose another")
    @servers_only
    async def stats(self, ctx: Context, *, member: MemberOrNone = None) -> None:
        """See a player's record in this server"""
        player = member or ctx.author
        stats = await in_time(ctx, self._service.of(server_of(ctx).id, player.id))
        await send(ctx, await to_thread(stats_message, stats, player.display_name, can_attach(ctx)))
