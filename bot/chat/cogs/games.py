"""`guess`, and the buttons of a board."""

from contextlib import suppress
from typing import Any

import discord
from discord.app_commands import describe
from discord.ext import commands

from bot.chat.boards import drawn, offer_board, show_board
from bot.chat.courier import Courier
from bot.chat.hybrid import hybrid
from bot.chat.messages import board as messages
from bot.chat.messages.buttons import OPEN_BUTTON
from bot.chat.messages.cards import shared_result
from bot.chat.messages.guesses import GUESS_MODAL, guess_modal, wordless_receipt
from bot.chat.messages.reply import Reply
from bot.chat.origin import Context, joined_server, place_of, player_of
from bot.chat.permissions import permits_sending
from bot.chat.replies import answer_privately, say, send
from bot.chat.router import Router
from bot.core.duel import DuelStatus
from bot.db.errors import StorageError
from bot.errors import InputError
from bot.services.boards import Board
from bot.services.duels import DuelService
from bot.services.games import GameService, Press


class Games(commands.Cog):
    def __init__(
        self, games: GameService, duels: DuelService, courier: Courier, router: Router
    ) -> None:
        self._games = games
        self._duels = duels
        self._courier = courier
        router.add(OPEN_BUTTON, self._reopen)
        router.add(messages.GUESS_BUTTON, self._ask_for_words)
        router.add(GUESS_MODAL, self._submit_words)
        router.add(messages.UNDO_BUTTON, self._undo)
        router.add(messages.HINT_BUTTON, self._hint)
        router.add(messages.GIVE_UP_BUTTON, self._ask_to_confirm)
        router.add(messages.CONFIRM_BUTTON, self._give_up)
        router.add(messages.SHARE_BUTTON, self._share)

    @hybrid(usage="words", example="cord card", slash_example="words:cord card")
    @describe(words="One word, or the rest of the ladder")
    async def guess(self, ctx: Context, *, words: str) -> None:
        """Play one word or more in your game"""
        if ctx.interaction or ctx.guild is None:
            board = await offer_board(ctx, self._guess(ctx, words))
        else:
            was_deleted = await _delete(ctx)  # First, so that no later failure leaves it in view.
            board = await self._guess(ctx, words)
            await say(ctx, wordless_receipt(board, ctx.author.display_name, was_deleted))
        await self._announce_if_decided(board)

    async def _guess(self, ctx: Context, words: str) -> Board:
        if joined_server(ctx):
            return await self._games.guess(player_of(ctx), words)
        return await self._games.guess_elsewhere(ctx.author.id, place_of(ctx), words)

    async def _reopen(self, interaction: discord.Interaction, game: str) -> None:
        await show_board(interaction, self._games.reopen(_press(interaction, game)))

    async def _ask_for_words(self, interaction: discord.Interaction, game: str) -> None:
        if playable := await self._games.playable(_press(interaction, game)):
            await interaction.response.send_modal(guess_modal(playable))
        else:
            await self._reopen(interaction, game)

    async def _submit_words(self, interaction: discord.Interaction, game: str) -> None:
        data: Any = interaction.data
        words = data["components"][0]["component"]["value"]
        move = self._games.guess_in(_press(interaction, game), words)
        await self._announce_if_decided(await show_board(interaction, move))

    async def _undo(self, interaction: discord.Interaction, game: str, version: str) -> None:
        await show_board(interaction, self._games.undo(_press(interaction, game), int(version)))

    async def _hint(self, interaction: discord.Interaction, game: str, version: str) -> None:
        await show_board(interaction, self._games.hint(_press(interaction, game), int(version)))

    async def _ask_to_confirm(self, interaction: discord.Interaction, game: str) -> None:
        async def question() -> Reply:
            board = await self._games.reopen(_press(interaction, game))
            if board.is_playable:
                return messages.give_up_question(board)
            return await drawn(board, interaction)

        await answer_privately(interaction, question())

    async def _give_up(self, interaction: discord.Interaction, game: str) -> None:
        board = await show_board(interaction, self._games.give_up(_press(interaction, game)))
        await self._announce_if_decided(board)

    async def _share(self, interaction: discord.Interaction, game: str) -> None:
        if interaction.guild_id and not permits_sending(
            interaction.permissions, interaction.channel
        ):
            raise InputError(
                "You cannot post here. Open your board in another channel to share it."
            )
        press = _press(interaction, game)
        try:
            board = await show_board(interaction, self._games.claim_share(press))
            await send(interaction, shared_result(board, interaction.user.display_name))
        except discord.HTTPException:
            await self._games.release_share(press.game_id)
            await self._reopen(interaction, game)  # With its Share button back.
            raise

    async def _announce_if_decided(self, board: Board) -> None:
        """At once, though the scheduler would get to it within a minute."""
        if board.duel and board.duel.status is DuelStatus.DONE:
            with suppress(StorageError):  # The move itself was saved.
                await self._duels.announce_results(self._courier.announce)


def _press(interaction: discord.Interaction, game: str) -> Press:
    return Press(int(game), interaction.user.id, interaction.guild_id)


async def _delete(ctx: Context) -> bool:
    if not ctx.bot_permissions.manage_messages or ctx.bot.refusals.stands("delete", ctx.channel.id):
        return False
    try:
        with ctx.bot.refusals.noting("delete", ctx.channel.id):
            await ctx.message.delete()
    except discord.HTTPException as error:
        return isinstance(error, discord.NotFound)
    return True
