"""Putting a board in front of its player, and nobody else."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable

import discord

from bot.chat.origin import Context, Source, can_attach
from bot.chat.replies import answer_privately, send
from bot.chat.reply import Reply
from bot.features.play.chat.board import BoardAdditions, board_message
from bot.features.play.chat.public import invitation
from bot.features.play.service.boards import Board


class BoardPresenter:
    """Shows boards. Other features add to a board's messages through `decorators`."""

    def __init__(self) -> None:
        self.decorators: list[Callable[[Board, BoardAdditions], None]] = []

    def additions(self, board: Board) -> BoardAdditions:
        additions = BoardAdditions()
        for decorate in self.decorators:
            decorate(board, additions)
        return additions

    async def message(self, board: Board, source: Source) -> Reply:
        return await to_thread(board_message, board, self.additions(board), can_attach(source))

    async def show(self, interaction: discord.Interaction, action: Awaitable[Board]) -> Board:
        """Runs `action` within Discord's time limit, and shows what came of it."""
        done: list[Board] = []

        async def reply() -> Reply:
            done.append(await action)
            return await self.message(done[0], interaction)

        await answer_privately(interaction, reply())
        return done[0]

    async def show_or_offer(self, ctx: Context, action: Awaitable[Board]) -> None:
        """Shows the board, or a button to open it where a prefix command would make it public."""
        if ctx.interaction:
            await self.show(ctx.interaction, action)
        elif ctx.guild:
            await send(ctx, invitation((await action).game, ctx.author.display_name))
        else:
            await send(ctx, await self.message(await action, ctx))
