"""Editing a player's message board after they have moved somewhere else."""

import asyncio
import logging

import discord
from cachetools import TTLCache

from bot.chat.replies import REQUEST_FAILED, update
from bot.db.errors import StorageError
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.rules.errors import PlayError
from bot.features.play.rules.game import Game
from bot.features.play.service.games import GameAction, GameService
from bot.features.webboard.chat.current_bot import CurrentBot
from bot.runtime.clock import MINUTE

log = logging.getLogger(__name__)

EDITABLE_FOR = 14 * MINUTE  # An interaction's token lasts 15.
BOARDS_REMEMBERED = 2000
SECONDS_BETWEEN_EDITS = 1.0


class Mirror:
    def __init__(self, current: CurrentBot, games: GameService, presenter: BoardPresenter) -> None:
        self._current = current
        self._games = games
        self._presenter = presenter
        self._shown: TTLCache[int, discord.Interaction] = TTLCache(BOARDS_REMEMBERED, EDITABLE_FOR)
        self._stale: set[int] = set()
        self._editing: dict[int, asyncio.Task[None]] = {}

    def on_board_shown(self, game: Game, interaction: discord.Interaction) -> None:
        if self._current.is_serving:
            self._shown[game.id] = interaction
            self._stale.discard(game.id)

    def on_game_changed(self, game_id: int) -> None:
        if game_id in self._shown:
            self._stale.add(game_id)
            if game_id not in self._editing:
                self._editing[game_id] = asyncio.create_task(self._keep_up(game_id))

    async def _keep_up(self, game_id: int) -> None:
        """It waits first, since a move in chat brings its own board, and taps come in runs."""
        try:
            await asyncio.sleep(SECONDS_BETWEEN_EDITS)
            while game_id in self._stale and (interaction := self._shown.get(game_id)):
                self._stale.remove(game_id)
                board = await self._games.look(GameAction(game_id, interaction.user.id, None))
                await update(interaction, await self._presenter.message(board, interaction))
                await asyncio.sleep(SECONDS_BETWEEN_EDITS)
        except (*REQUEST_FAILED, TimeoutError, PlayError, StorageError) as error:
            log.debug("Stopped updating a message board: %r", error)
            self._shown.pop(game_id, None)
        finally:
            self._stale.discard(game_id)
            del self._editing[game_id]
