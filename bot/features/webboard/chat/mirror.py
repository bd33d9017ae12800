"""Editing a player's message board after they have moved somewhere else."""

import asyncio
import logging
from dataclasses import dataclass

import discord
from cachetools import TTLCache

from bot.chat.origin import is_private_message, set_language_for
from bot.chat.replies import REQUEST_FAILED, edit_first_answer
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
    """The first answer to an interaction, and the state of the game that it shows."""

    interaction: discord.Interaction
    state: tuple[object, ...]


class Mirror:
    def __init__(self, games: GameService, presenter: BoardPresenter) -> None:
        self._is_running = False
        self._games = games
        self._presenter = presenter
        self._shown: TTLCache[int, _Shown] = TTLCache(BOARDS_REMEMBERED, EDITABLE_FOR)
        self._last_game_of: TTLCache[int, int] = TTLCache(BOARDS_REMEMBERED, EDITABLE_FOR)
        self._unchecked: set[int] = set()
        self._checking: set[int] = set()

    async def run(self) -> None:
        """Edits in rounds, since a move in chat brings its own board, and taps come in runs."""
        self._is_running = True
        async with asyncio.TaskGroup() as edits:
            while True:
                await asyncio.sleep(SECONDS_BETWEEN_EDITS)
                for game_id in self._unchecked - self._checking:
                    self._unchecked.remove(game_id)
                    self._checking.add(game_id)
                    edits.create_task(self._check(game_id))

    def on_board_shown(self, game: Game, interaction: discord.Interaction) -> None:
        if not self._is_running:
            return
        last = self._shown.get(last_id := self._last_game_of.get(game.user_id, 0))
        if last and (is_private_message(interaction) or last.interaction.id == interaction.id):
            del self._shown[last_id]  # This board has replaced that of another game.
        self._shown[game.id] = _Shown(interaction, game.state)
        self._last_game_of[game.user_id] = game.id
        self.on_game_changed(game.id)  # It may have changed while its board was on the way.

    def on_game_changed(self, game_id: int) -> None:
        if game_id in self._shown:
            self._unchecked.add(game_id)

    def on_reconnection(self, _subject: int) -> None:
        self._unchecked.update(self._shown)

    async def _check(self, game_id: int) -> None:
        try:
            if shown := self._shown.get(game_id):
                await self._edit_if_behind(game_id, shown)
        except StorageError as error:  # It is checked again on its next change or reconnection.
            log.debug("Cannot update a message board: %r", error)
        except (*REQUEST_FAILED, TimeoutError, PlayError) as error:
            log.debug("Stopped updating a message board: %r", error)
            self._shown.pop(game_id, None)
        except Exception:  # The other boards must go on.
            log.exception("Failed in updating a message board")
        finally:
            self._checking.remove(game_id)

    async def _edit_if_behind(self, game_id: int, shown: _Shown) -> None:
        action = GameAction(game_id, shown.interaction.user.id, None)
        if (await self._games.game(action)).state == shown.state:
            return
        board = await self._games.look(action)
        await set_language_for(shown.interaction)
        reply = await self._presenter.message(board, shown.interaction)
        if not shown.interaction.client.is_closed():  # Reconnecting or stopping closes it.
            await edit_first_answer(shown.interaction, reply)
            shown.state = board.game.state
