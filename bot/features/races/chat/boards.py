"""Turning each racer's private message into their board for the new round."""

import asyncio
import logging
from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Any

import discord
from cachetools import TTLCache

from bot.chat.origin import set_language_for
from bot.chat.replies import REQUEST_FAILED, edit_first_answer
from bot.chat.reply import Reply
from bot.db.errors import StorageError
from bot.features.play.chat.presenter import BoardPresenter
from bot.features.play.rules.errors import PlayError
from bot.features.play.rules.game import Game
from bot.features.play.service.games import GameAction, GameService
from bot.features.races.chat.messages import waiting
from bot.features.races.rules import RACE, Phase, Race, RaceView
from bot.features.races.service.rounds import RaceService
from bot.features.webboard.chat.entrances import Entrances
from bot.runtime.clock import MINUTE, WrongClockError

log = logging.getLogger(__name__)

EDITABLE_FOR = 14 * MINUTE  # An interaction's token lasts 15.
RACERS_REMEMBERED = 5000
BOARDS_BUILT_AT_ONCE = 8  # So that moves and cards do not queue behind hundreds of boards.


@dataclass(slots=True)
class _Shown:
    """The interaction whose first answer is a racer's private message, and what that shows."""

    interaction: discord.Interaction
    race_id: int
    state: object


class RaceBoards:
    """Interactions are kept in memory, so after a restart a board updates once it is pressed."""

    def __init__(
        self, races: RaceService, games: GameService, presenter: BoardPresenter, web: Entrances
    ) -> None:
        self._web = web
        self._races = races
        self._games = games
        self._presenter = presenter
        self._shown: TTLCache[int, _Shown] = TTLCache(RACERS_REMEMBERED, EDITABLE_FOR)
        self._building = asyncio.Semaphore(BOARDS_BUILT_AT_ONCE)
        self._tasks: set[asyncio.Task[None]] = set()

    async def message(
        self, view: RaceView, source: discord.Interaction
    ) -> tuple[Reply, Game | None]:
        """What the user should see now: the board of their latest round, or else a notice."""
        user_id, racer = source.user.id, view.racer(source.user.id)
        if racer and racer.game_id and not racer.has_left:
            board = await self._games.look(GameAction(racer.game_id, user_id, source.guild_id))
            return await self._presenter.message(board, source), board.game
        links = await self._web.match_buttons(view.race.id, source) if racer else []
        return waiting(view, user_id, links), None

    async def prepare_launch(self, view: RaceView, interaction: discord.Interaction) -> bool:
        """Says whether a press on the card should launch the Activity. Only Play does."""
        is_play = view.race.phase in (Phase.BREAK, Phase.ROUND)
        return is_play and await self._web.prepare_match_launch(interaction)

    def note_shown(
        self, view: RaceView, game: Game | None, interaction: discord.Interaction
    ) -> None:
        """Call this after sending `message`. It catches up if the race has moved on meanwhile."""
        if game:
            self._presenter.board_shown.announce(game, interaction)
        self._shown[interaction.user.id] = _Shown(interaction, view.race.id, _state_of(view.race))
        self._start(self._refresh(view.race.id, only=interaction.user.id))

    def on_board_shown(self, game: Game, interaction: discord.Interaction) -> None:
        if game.mode.key == RACE:
            self._start(self._follow(game, interaction))

    def on_new_phase(self, race_id: int) -> None:
        self._start(self._refresh(race_id))

    async def _follow(self, game: Game, interaction: discord.Interaction) -> None:
        shown = self._shown.get(game.user_id)
        if shown and shown.interaction is interaction:
            return
        if found := await self._races.round_of(game):
            race, number = found
            is_current = number == race.round and race.phase is Phase.ROUND
            state = _state_of(race) if is_current else None
            self._shown[game.user_id] = _Shown(interaction, race.id, state)
            if not is_current:  # This board may have been built just before the round ended.
                await self._refresh(race.id, only=game.user_id)

    async def _refresh(self, race_id: int, only: int | None = None) -> None:
        users = [only] if only else [*self._shown]
        found = [
            each for user in users if (each := self._shown.get(user)) and each.race_id == race_id
        ]
        if found and (view := await self._races.current(race_id)):
            for shown in found:
                if shown.state != _state_of(view.race):
                    shown.state = _state_of(view.race)
                    self._start(self._edit(view, shown.interaction))

    async def _edit(self, view: RaceView, interaction: discord.Interaction) -> None:
        await set_language_for(interaction)
        async with self._building:
            reply, game = await self.message(view, interaction)
        if not interaction.client.is_closed():  # Reconnecting or stopping closes it.
            await edit_first_answer(interaction, reply, is_laid_out=True)
            if game:
                self._presenter.board_shown.announce(game, interaction)

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        async def guarded() -> None:
            try:
                await work
            except (
                *REQUEST_FAILED,
                TimeoutError,
                PlayError,
                StorageError,
                WrongClockError,
            ) as error:
                log.debug("Cannot update a racer's board: %r", error)  # Play is the way back.
            except Exception:
                log.exception("Failed in updating a racer's board")

        self._tasks.add(task := asyncio.create_task(guarded()))
        task.add_done_callback(self._tasks.discard)


def _state_of(race: Race) -> object:
    return race.phase, race.round, race.closes_at
