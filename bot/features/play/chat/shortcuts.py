"""`hint`, `undo` and `giveup`, which press a button of the game that `guess` would play."""

from collections.abc import Awaitable, Callable

from discord.ext import commands

from bot.chat.commands import hybrid
from bot.chat.origin import Context, is_direct_message, server_id_of
from bot.chat.replies import answer_privately, send
from bot.chat.reply import Reply
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.chat.public import hint_receipt, public_give_up_question, undo_receipt
from bot.features.play.rules.game import Game
from bot.features.play.rules.view import BoardView
from bot.features.play.service.boards import Board
from bot.features.play.service.games import GameAction, GameService
from bot.locales import N_


class ShortcutsCog(commands.Cog):
    """By prefix in a server, the answer is public, so it holds no word of the game."""

    def __init__(self, games: GameService, presenter: BoardPresenter) -> None:
        self._games = games
        self._presenter = presenter

    @hybrid(N_("Get a hint in your game: first the letter to change, and then the word"))
    async def hint(self, ctx: Context) -> None:
        await self._act(ctx, self._games.hint, hint_receipt)

    @hybrid(N_("Take back your last step, for free"))
    async def undo(self, ctx: Context) -> None:
        await self._act(ctx, self._games.undo, undo_receipt)

    @hybrid(N_("Give up and see the answer. I will ask you to confirm"))
    async def giveup(self, ctx: Context) -> None:
        async def question() -> Reply:
            action, _game = await self._current_game(ctx)
            board = await self._games.reopen(action)
            if _is_private(ctx):
                return await self._presenter.give_up_question(board, ctx)
            view = await self._presenter.view(board)
            return public_give_up_question(view, ctx.author.display_name)

        if ctx.interaction:
            await answer_privately(ctx.interaction, question())
        else:
            await send(ctx, await question())

    async def _act(
        self,
        ctx: Context,
        move: Callable[[GameAction, int], Awaitable[Board]],
        receipt: Callable[[BoardView, str], Reply],
    ) -> None:
        """Makes the move, and shows the board in private or else the receipt in public."""

        async def play() -> Board:
            action, game = await self._current_game(ctx)
            return await move(action, game.version)

        if _is_private(ctx):
            await self._presenter.show_or_offer(ctx, play())
        else:
            view = await self._presenter.view(await play())
            await send(ctx, receipt(view, ctx.author.display_name))

    async def _current_game(self, ctx: Context) -> tuple[GameAction, Game]:
        game = await self._games.current(ctx.author.id, server_id_of(ctx))
        return GameAction(game.id, ctx.author.id, server_id_of(ctx)), game


def _is_private(ctx: Context) -> bool:
    return ctx.interaction is not None or is_direct_message(ctx)
