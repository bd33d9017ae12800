"""Putting a board in front of its player, and nobody else."""

from asyncio import to_thread
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord

from bot.chat.origin import Context, Source, can_attach, is_direct_message, is_private_message
from bot.chat.replies import answer_privately, defer_if_slow, launch_activity, send, send_privately
from bot.chat.reply import Button, Reply
from bot.features.play.chat.board import BoardAdditions, board_message
from bot.features.play.chat.public import invitation, shared_result
from bot.features.play.rules.game import Game
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction
from bot.locales import in_public
from bot.runtime.events import Event


class ShareRequest(NamedTuple):
    """`channel_id` is where Share was pressed, if the player may post there."""

    action: GameAction
    name: str
    channel_id: int | None


class BoardPresenter:
    """Shows boards. Other features add to a board's messages through `decorators`.

    `links` add buttons that only the player may ever see. `launchers` say whether an Activity can
    show a game. `board_shown` is announced with an interaction whose first answer is the board.
    `share_takers` may post a Share themselves, and then return what to tell its player.
    """

    def __init__(self) -> None:
        self.decorators: list[Callable[[Board, BoardAdditions], None]] = []
        self.links: list[Callable[[Game, Source], Awaitable[Button | None]]] = []
        self.launchers: list[Callable[[Game, discord.Interaction], Awaitable[bool]]] = []
        self.board_shown: Event[[Game, discord.Interaction]] = Event()
        self.share_takers: list[Callable[[ShareRequest], Awaitable[str | None]]] = []

    async def redirect_share(self, request: ShareRequest) -> str | None:
        for take in self.share_takers:
            if notice := await take(request):
                return notice
        return None

    def additions(self, board: Board) -> BoardAdditions:
        additions = BoardAdditions()
        for decorate in self.decorators:
            decorate(board, additions)
        return additions

    def result(self, board: Board, player_name: str) -> Reply:
        """What Share posts."""
        with in_public():
            return shared_result(board, self.additions(board), player_name)

    async def message(self, board: Board, source: Source) -> Reply:
        links = [link for make in self.links if (link := await make(board.game, source))]
        additions = self.additions(board)
        return await to_thread(board_message, board, additions, links, can_attach(source))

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
                can_launch = any([await ask(board.game, interaction) for ask in self.launchers])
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
            await send(ctx, invitation((await action).game, ctx.author.display_name))
