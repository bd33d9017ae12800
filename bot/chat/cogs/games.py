"""`daily` and `guess`, and the buttons of a game."""

from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

import discord
from discord.app_commands import describe
from discord.ext import commands

from bot.chat.hybrid import hybrid, server_of, servers_only
from bot.chat.messages import daily as messages
from bot.chat.replies import Context, Reply, answer_privately, say, send
from bot.chat.router import Router
from bot.core.errors import InputError
from bot.core.game import Player
from bot.services.games import Board, GameService


class Daily(commands.Cog):
    def __init__(self, games: GameService, router: Router) -> None:
        self._games = games
        router.add(messages.PLAY_BUTTON, self._play)
        router.add(messages.OPEN_BUTTON, self._reopen)
        router.add(messages.GUESS_BUTTON, self._ask_for_words)
        router.add(messages.GUESS_MODAL, self._submit_words)
        router.add(messages.UNDO_BUTTON, self._undo)
        router.add(messages.GIVE_UP_BUTTON, self._ask_to_confirm)
        router.add(messages.CONFIRM_BUTTON, self._give_up)

    @hybrid()
    @servers_only
    async def daily(self, ctx: Context) -> None:
        """Play today's puzzle"""
        if ctx.interaction:
            await _show(ctx.interaction, self._games.open_daily(_player(ctx)))
        else:
            await send(ctx, messages.card(await self._games.todays_daily(server_of(ctx).id)))

    @hybrid(usage="words", example="cord card", slash_example="words:cord card")
    @describe(words="One word, or the rest of the ladder")
    async def guess(self, ctx: Context, *, words: str) -> None:
        """Play one word or more in your game"""
        if ctx.interaction:
            await _show(ctx.interaction, self._games.guess(_player(ctx), words))
            return
        player = _player(ctx)
        was_deleted = await _delete(ctx)  # First, so that no later failure leaves it in view.
        board = await self._games.guess(player, words)
        await say(ctx, messages.wordless_receipt(board, player.name, was_deleted))

    async def _play(self, interaction: discord.Interaction, server: str, number: str) -> None:
        async def open_game() -> Board:
            player = await _player_in(int(server), interaction)
            return await self._games.open_daily(player, int(number))

        await _show(interaction, open_game())

    async def _reopen(self, interaction: discord.Interaction, game: str) -> None:
        await _show(interaction, self._games.reopen(int(game), interaction.user.id))

    async def _ask_for_words(self, interaction: discord.Interaction, game: str) -> None:
        if playable := await self._games.game(int(game), interaction.user.id):
            await interaction.response.send_modal(messages.guess_modal(playable))
        else:
            await self._reopen(interaction, game)

    async def _submit_words(self, interaction: discord.Interaction, game: str) -> None:
        data: Any = interaction.data
        words = data["components"][0]["component"]["value"]
        await _show(interaction, self._games.guess_in(int(game), interaction.user.id, words))

    async def _undo(self, interaction: discord.Interaction, game: str, version: str) -> None:
        await _show(interaction, self._games.undo(int(game), interaction.user.id, int(version)))

    async def _ask_to_confirm(self, interaction: discord.Interaction, game: str) -> None:
        async def question() -> Reply:
            board = await self._games.reopen(int(game), interaction.user.id)
            if board.is_playable:
                return messages.give_up_question(board.game)
            return messages.board_message(board)

        await answer_privately(interaction, question())

    async def _give_up(self, interaction: discord.Interaction, game: str) -> None:
        await _show(interaction, self._games.give_up(int(game), interaction.user.id))


async def _show(interaction: discord.Interaction, action: Awaitable[Board]) -> None:
    async def board() -> Reply:
        return messages.board_message(await action)

    await answer_privately(interaction, board())


def _player(ctx: Context) -> Player:
    return Player(server_of(ctx).id, ctx.author.id, ctx.author.display_name)


async def _player_in(server_id: int, interaction: discord.Interaction) -> Player:
    """Play can be pressed in a DM or another server, and must not let a non-member in."""
    user = interaction.user
    if interaction.guild_id == server_id:
        return Player(server_id, user.id, user.display_name)
    if guild := interaction.client.get_guild(server_id):
        with suppress(discord.NotFound):
            return Player(server_id, user.id, (await guild.fetch_member(user.id)).display_name)
    raise InputError("That puzzle belongs to a server that we are not both in.")


async def _delete(ctx: Context) -> bool:
    if not ctx.bot_permissions.manage_messages:
        return False
    try:
        await ctx.message.delete()
    except discord.HTTPException as error:
        return isinstance(error, discord.NotFound)
    return True
