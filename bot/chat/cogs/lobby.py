"""`daily`, `practice` and `archive`: the ways to open a game."""

from contextlib import suppress

import discord
from discord.app_commands import describe
from discord.ext import commands

from bot.chat.arguments import PracticeArguments
from bot.chat.boards import drawn, offer_board, show_board
from bot.chat.converters import PuzzleNumber
from bot.chat.hybrid import hybrid, servers_only
from bot.chat.messages import buttons
from bot.chat.messages.cards import card_message
from bot.chat.origin import Context, place_of, player_of, server_of
from bot.chat.replies import in_time, send, whisper
from bot.chat.router import Router
from bot.core.game import Player
from bot.errors import InputError
from bot.services.boards import Board
from bot.services.lobby import LobbyService


class Lobby(commands.Cog):
    def __init__(self, lobby: LobbyService, router: Router) -> None:
        self._lobby = lobby
        router.add(buttons.DAILY_BUTTON, self._play_daily)
        router.add(buttons.PRACTICE_BUTTON, self._play_practice)

    @hybrid()
    @servers_only
    async def daily(self, ctx: Context) -> None:
        """Play today's puzzle"""
        player = player_of(ctx)
        if ctx.interaction:
            await show_board(ctx.interaction, self._lobby.daily(player, player.server_id))
        else:
            await send(ctx, card_message(await self._lobby.todays_card(player.server_id)))

    @hybrid(usage="[length] [par]", example="4 5", slash_example="length:4 par:5")
    async def practice(self, ctx: Context, *, arguments: PracticeArguments) -> None:
        """Play a puzzle that does not count"""
        game = self._lobby.practice(ctx.author.id, place_of(ctx), arguments.length, arguments.par)
        await offer_board(ctx, game)

    @hybrid(usage="number", example="1", slash_example="number:1")
    @describe(number="The number of a daily puzzle that has closed")
    @servers_only
    async def archive(self, ctx: Context, number: PuzzleNumber) -> None:
        """Play one of this server's past puzzles, unranked"""
        await offer_board(ctx, self._lobby.archive(server_of(ctx).id, ctx.author.id, number))

    async def _play_daily(self, interaction: discord.Interaction, server: str, number: str) -> None:
        async def open_game() -> Board:
            player = await _player_in(int(server), interaction)
            return await self._lobby.daily(player, interaction.guild_id, int(number))

        await show_board(interaction, open_game())

    async def _play_practice(self, interaction: discord.Interaction, length: str, par: str) -> None:
        """In a new message, so that the result that it was pressed on stays in view."""
        user_id, place = interaction.user.id, interaction.guild_id
        game = self._lobby.practice(user_id, place, int(length) or None, int(par) or None)
        board = await in_time(interaction, game, private=True)
        await whisper(interaction, await drawn(board, interaction))


async def _player_in(server_id: int, interaction: discord.Interaction) -> Player:
    """Play can be pressed in a DM or another server, and must not let a non-member in."""
    user = interaction.user
    if interaction.guild_id == server_id:
        return Player(server_id, user.id, user.display_name)
    if guild := interaction.client.get_guild(server_id):
        with suppress(discord.NotFound):
            return Player(server_id, user.id, (await guild.fetch_member(user.id)).display_name)
    raise InputError("That puzzle belongs to a server that we are not both in.")
