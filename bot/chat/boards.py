"""Putting a board in front of its player, and nobody else."""

from asyncio import to_thread
from collections.abc import Awaitable

import discord

from bot.chat.messages.board import board_message
from bot.chat.messages.cards import invitation
from bot.chat.messages.reply import Reply
from bot.chat.origin import Context, Source, can_attach
from bot.chat.replies import answer_privately, send
from bot.services.boards import Board


async def drawn(board: Board, source: Source) -> Reply:
    return await to_thread(board_message, board, can_attach(source))


async def show_board(interaction: discord.Interaction, action: Awaitable[Board]) -> Board:
    """Runs `action` within Discord's time limit, and shows what came of it."""
    done: list[Board] = []

    async def reply() -> Reply:
        done.append(await action)
        return await drawn(done[0], interaction)

    await answer_privately(interaction, reply())
    return done[0]


async def offer_board(ctx: Context, action: Awaitable[Board]) -> Board:
    """By prefix in a server there is no privacy, so it posts a button for the player instead."""
    if ctx.interaction:
        return await show_board(ctx.interaction, action)
    board = await action
    is_public = ctx.guild is not None
    reply = (
        invitation(board.game, ctx.author.display_name) if is_public else await drawn(board, ctx)
    )
    await send(ctx, reply)
    return board
