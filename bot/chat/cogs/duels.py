"""`duel`, and the buttons of a challenge."""

import discord
from discord.app_commands import describe
from discord.ext import commands

from bot.chat.boards import drawn, show_board
from bot.chat.converters import Member
from bot.chat.hybrid import hybrid, servers_only
from bot.chat.messages import duels as messages
from bot.chat.messages.reply import Reply
from bot.chat.origin import Context, player_of
from bot.chat.permissions import bot_may_send
from bot.chat.replies import in_time, say, send, update, whisper
from bot.chat.router import Router
from bot.core.duel import check_opponent
from bot.errors import InputError
from bot.services.boards import Board
from bot.services.duels import DuelService
from bot.services.games import GameService, Press


class Duels(commands.Cog):
    def __init__(self, duels: DuelService, games: GameService, router: Router) -> None:
        self._duels = duels
        self._games = games
        router.add(messages.ACCEPT_BUTTON, self._accept)
        router.add(messages.DECLINE_BUTTON, self._decline)
        router.add(messages.PLAY_BUTTON, self._play)

    @hybrid(usage="member", example="@friend", slash_example="member:@friend")
    @describe(member="Whom to challenge")
    @servers_only
    async def duel(self, ctx: Context, *, member: Member) -> None:
        """Challenge someone to the same puzzle: fewer steps wins"""
        check_opponent(is_bot=member.bot)
        here = ctx.channel
        if not (isinstance(here, discord.abc.GuildChannel | discord.Thread) and bot_may_send(here)):
            raise InputError(
                "I may not post here, so could not give the result. Try another channel."
            )
        challenge = self._duels.challenge(player_of(ctx), member.id, ctx.channel.id)
        view = await in_time(ctx, challenge, private=True)  # A refusal is nobody else's business.
        deferred = (
            ctx.interaction if ctx.interaction and ctx.interaction.response.is_done() else None
        )
        try:
            await (say if deferred else send)(ctx, messages.duel_message(view))
        except discord.HTTPException:
            await self._duels.cancel(view.duel.id)
            raise
        if deferred:
            await whisper(deferred, Reply("I have posted your challenge."))

    async def _accept(self, interaction: discord.Interaction, duel: str) -> None:
        answer = self._duels.accept(int(duel), interaction.user.id, interaction.user.display_name)
        view, has_begun = await in_time(interaction, answer)
        await update(interaction, messages.duel_message(view))
        if has_begun:
            await send(interaction, messages.acceptance(view))
            await whisper(
                interaction, await drawn(await self._board(interaction, duel), interaction)
            )

    async def _decline(self, interaction: discord.Interaction, duel: str) -> None:
        view = await in_time(interaction, self._duels.decline(int(duel), interaction.user.id))
        await update(interaction, messages.duel_message(view))

    async def _play(self, interaction: discord.Interaction, duel: str) -> None:
        await show_board(interaction, self._board(interaction, duel))

    async def _board(self, interaction: discord.Interaction, duel: str) -> Board:
        user_id = interaction.user.id
        game_id = await self._duels.game_id(int(duel), user_id)
        return await self._games.reopen(Press(game_id, user_id, interaction.guild_id))
