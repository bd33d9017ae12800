"""Editing a player's message board after they have moved somewhere else."""

import asyncio
import logging
from contextvars import Context, copy_context
from dataclasses import dataclass

import discord
from cachetools import TTLCache

from bot.chat.origin import is_private_message
from bot.chat.replies import REQUEST_FAILED, update
from bot.db.errors import StorageError
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.rules.errors import PlayError
from bot.features.play.rules.game import Game
from bot.features.play.service.games import GameAction, GameService
from bot.runtime.clock import MINUTE

log = logging.getLogger(__name__)

EDITABLE_FOR = 14 * MINUTE  # An interaction's token lasts 15.
BOARDS_REMEMBERED = 2000
SECONDS_BETWEEN_EDITS = 1.0


@dataclass(slots=True)
class _Shown:
    """A game as the first answer to an interaction shows it."""

    game: Game
    interaction: discord.Interaction


class Mirror:
    def __init__(self, games: GameService, presenter: BoardPresenter) -> None:
        self._context: Context | None = None
        self._games = games
        self._presenter = presenter
        self._shown: TTLCache[int, _Shown] = TTLCache(BOARDS_REMEMBERED, EDITABLE_FOR)
        self._last_game_of: TTLCache[int, int] = TTLCache(BOARDS_REMEMBERED, EDITABLE_FOR)
        self._unchecked: set[int] = set()
        self._checking: dict[int, asyncio.Task[None]] = {}

    def start(self) -> None:
        """Its tasks take this context, since they outlast the requests that cause them."""
        self._context = copy_context()

    def on_board_shown(self, game: Game, interaction: discord.Interaction) -> None:
        if self._context is None:
            return
        if is_private_message(interaction):  # It may have replaced the board of another game.
            self._shown.pop(self._last_game_of.get(game.user_id, 0), None)
        self._shown[game.id] = _Shown(game, interaction)
        self._last_game_of[game.user_id] = game.id
        self.on_game_changed(game.id)  # It may have changed while its board was on the way.

    def on_game_changed(self, game_id: int) -> None:
        if self._context is not None and game_id in self._shown:
            self._unchecked.add(game_id)
            if game_id not in self._checking:
                self._checking[game_id] = asyncio.create_task(
                    self._keep_up(game_id), context=self._context.copy()
                )

    async def _keep_up(self, game_id: int) -> None:
        """It waits first, since a move in chat brings its own board, and taps come in runs."""
        try:
            while game_id in self._unchecked:
                await asyncio.sleep(SECONDS_BETWEEN_EDITS)
                self._unchecked.remove(game_id)
                if shown := self._shown.get(game_id):
                    await self._edit_if_behind(shown)
        except (*REQUEST_FAILED, TimeoutError, PlayError, StorageError) as error:
            log.debug("Stopped updating a message board: %r", error)
            self._shown.pop(game_id, None)
        finally:
            self._unchecked.discard(game_id)
            del self._checking[game_id]

    async def _edit_if_behind(self, shown: _Shown) -> None:
        action = GameAction(shown.game.id, shown.game.user_id, None)
        game = await self._games.game(action)
        if (game.version, game.is_shared) == (shown.game.version, shown.game.is_shared):
            return
        board = await self._games.look(action)
        reply = await self._presenter.message(board, shown.interaction)
        if not shown.interaction.client.is_closed():  # Reconnecting or stopping closes it.
            await update(shown.interaction, reply)
            shown.game = board.game
