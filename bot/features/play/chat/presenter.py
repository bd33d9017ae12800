"""Putting a board in front of its player, and nobody else."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, NamedTuple, Protocol

import discord

from bot.chat.origin import Context, Source, can_attach, is_direct_message, is_private_message
from bot.chat.replies import answer_privately, defer_if_slow, launch_activity, send, send_privately
from bot.chat.reply import Button, Reply
from bot.features.play.chat.board import board_message, give_up_question
from bot.features.play.chat.public import invitation, shared_result
from bot.features.play.chat.wording import Markdown
from bot.features.play.rules.game import Game
from bot.features.play.rules.view import BoardView
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction
from bot.features.play.view.builder import BoardViews
from bot.runtime.events import Event


class ShareRequest(NamedTuple):
    """`channel_id` is where Share was pressed, if the player may post there."""

    action: GameAction
    name: str
    channel_id: int | None


class WebBoardLink(Protocol):
    """What a message board needs of the web board."""

    async def buttons(self, game: Game, source: Source) -> list[Button]:
        """The buttons that lead to the game there, which only its player may ever see."""

    async def prepare_launch(self, game: Game, interaction: discord.Interaction) -> bool:
        """Says whether Play should launch the Activity, and if so tells it which game."""


class BoardPresenter:
    # These are set in hosting/hooks.py.
    web_board: WebBoardLink
    redirect_share: Callable[[ShareRequest], Coroutine[Any, Any, str | None]]

    def __init__(self, views: BoardViews) -> None:
        self.board_shown: Event[[Game, discord.Interaction]] = Event()
        self.board_shown.listen(_forget_old_board)
        self._views = views

    async def view(self, board: Board) -> BoardView:
        return await self._views.of(board, Markdown())

    async def result(self, board: Board, player_name: str) -> Reply:
        """What Share posts."""
        return shared_result(board, await self.view(board), player_name)

    async def message(self, board: Board, source: Source) -> Reply:
        view, links = await self.view(board), await self.web_board.buttons(board.game, source)
        return await to_thread(board_message, view, links, can_attach(source))

    async def give_up_question(self, board: Board, source: Source) -> Reply:
        """Asks before giving up, or shows the board if the game is over already."""
        view = await self.view(board)
        return give_up_question(view, view.play) if view.play else await self.message(board, source)

    async def show(self, interaction: discord.Interaction, action: Awaitable[Board]) -> Board:
        """Runs `action` within Discord's time limit, and shows what came of it."""
        done: list[Board] = []
        is_first_answer = not interaction.response.is_done()

        async def reply() -> Reply:
            done.append(await action)
            return await self.message(done[0], interaction)

        await answer_privately(interaction, reply())
        if is_first_answer:
            self.board_shown.announce(done[0].game, interaction)
        return done[0]

    async def play(self, interaction: discord.Interaction, action: Awaitable[Board]) -> None:
        """Answers a Play button. On a private board it keeps the player in chat."""
        if is_private_message(interaction):
            await self.show(interaction, action)
        else:
            await self.open(interaction, action)

    async def open(self, interaction: discord.Interaction, action: Awaitable[Board]) -> None:
        """Launches the Activity from a public message, or else sends the board in a new one."""

        async def prepare() -> tuple[Game, Reply, bool]:
            board, can_launch = await action, False
            if not is_private_message(interaction):
                can_launch = await self.web_board.prepare_launch(board.game, interaction)
            return board.game, await self.message(board, interaction), can_launch

        game, reply, can_launch = await defer_if_slow(interaction, prepare(), private=True)
        if not (can_launch and await launch_activity(interaction)):
            await send_privately(interaction, reply)
            self.board_shown.announce(game, interaction)

    async def show_or_offer(self, ctx: Context, action: Awaitable[Board]) -> None:
        """Shows the board, or a button to open it where a prefix command would make it public."""
        if ctx.interaction:
            await self.show(ctx.interaction, action)
        elif is_direct_message(ctx):
            await send(ctx, await self.message(await action, ctx))
        else:
            await send(ctx, invitation(await self.view(await action), ctx.author.display_name))


def _forget_old_board(game: Game, interaction: discord.Interaction) -> None:
    """Listeners keep an interaction for minutes, and the menus that it came from are large."""
    if interaction.message and is_private_message(interaction):
        interaction.message.components = []
