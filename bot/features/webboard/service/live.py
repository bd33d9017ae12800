"""Keeping open boards up to date with moves made anywhere.

Each watcher holds only the latest state, so nothing queues up for a slow one.
"""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import sample

from bot.db.database import RECONNECTED
from bot.db.errors import StorageError
from bot.db.session import Session
from bot.features.play.rules.game import Game
from bot.features.play.rules.modes import ModeRules
from bot.features.play.store.games import GAME_CHANGED, PUZZLE_PLAYED, load
from bot.features.webboard.rules import (
    MOST_OTHERS_SHOWN,
    AccessError,
    AccessFault,
    Climber,
    others_among,
)
from bot.features.webboard.store import games
from bot.features.webboard.store.sessions import LAUNCHED, SESSIONS_ENDED
from bot.runtime.context import Runtime

log = logging.getLogger(__name__)

MOST_WATCHERS_EACH = 6
MOST_GAMES_IN_A_READ = 100
SECONDS_BETWEEN_UPDATES = 0.1
SECONDS_AFTER_A_FAILURE = 5
# The puzzles that are being played share 500 updates of a board a second equally among them.
SECONDS_PER_UPDATE = 0.002


@dataclass(eq=False, slots=True)
class Watcher:
    """One open board. `changed` is set whenever there is something new to tell it."""

    game: Game
    others: list[Climber] | None = None
    launches: int = 0
    is_game_stale: bool = True
    is_ended: bool = False
    changed: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(eq=False, slots=True)
class _Room:
    """The watchers of one puzzle, who share each read of the database."""

    watchers: set[Watcher] = field(default_factory=set)
    is_stale: asyncio.Event = field(default_factory=asyncio.Event)
    updating: asyncio.Task[None] | None = None


class LiveService:
    def __init__(self, runtime: Runtime) -> None:
        self._database = database = runtime.database
        self._clock = runtime.clock
        self._rooms: dict[int, _Room] = {}
        self._rooms_resting = 0
        self._by_user: dict[int, set[Watcher]] = defaultdict(set)
        self._by_game: dict[int, set[Watcher]] = defaultdict(set)
        database.listen(GAME_CHANGED, self._on_game_changed)
        database.listen(PUZZLE_PLAYED, self._on_puzzle_played)
        database.listen(LAUNCHED, self._on_launch)
        database.listen(SESSIONS_ENDED, self._on_sessions_ended)
        database.listen(RECONNECTED, self._on_reconnection)

    @contextmanager
    def watching(self, game: Game) -> Iterator[Watcher]:
        if len(self._by_user.get(game.user_id, ())) >= MOST_WATCHERS_EACH:
            raise AccessError(AccessFault.TOO_MANY_SOCKETS)
        watcher = Watcher(game)
        room = self._rooms.setdefault(game.puzzle_id, _Room())
        room.updating = room.updating or asyncio.create_task(self._update(game.puzzle_id, room))
        room.watchers.add(watcher)
        room.is_stale.set()
        self._by_user[game.user_id].add(watcher)
        self._by_game[game.id].add(watcher)
        try:
            yield watcher
        finally:
            _remove(self._by_user, game.user_id, watcher)
            _remove(self._by_game, game.id, watcher)
            room.watchers.remove(watcher)
            if not room.watchers:
                room.updating.cancel()
                del self._rooms[game.puzzle_id]

    def is_playable(self, watcher: Watcher) -> bool:
        return watcher.game.is_playable(self._clock())

    def read_again(self, watcher: Watcher) -> None:
        watcher.is_game_stale = True
        self._rooms[watcher.game.puzzle_id].is_stale.set()

    async def _update(self, puzzle_id: int, room: _Room) -> None:
        while await room.is_stale.wait():
            room.is_stale.clear()
            try:
                await self._read_news(puzzle_id, room)
            except Exception as error:  # Everyone in the room depends on this task.
                if isinstance(error, StorageError):
                    log.warning("Cannot update the web boards: %s", error)
                else:
                    log.exception("Failed in updating the web boards")
                for watcher in room.watchers:
                    watcher.is_game_stale = True
                room.is_stale.set()
                await asyncio.sleep(SECONDS_AFTER_A_FAILURE)
            await self._rest(room)

    async def _rest(self, room: _Room) -> None:
        self._rooms_resting += 1
        try:
            share = SECONDS_PER_UPDATE * len(room.watchers) * self._rooms_resting
            await asyncio.sleep(SECONDS_BETWEEN_UPDATES + share)
        finally:
            self._rooms_resting -= 1

    async def _read_news(self, puzzle_id: int, room: _Room) -> None:
        watchers = [*room.watchers]
        modes = {each.game.mode for each in watchers if each.game.shows_other_players}
        stale = [each for each in watchers if each.is_game_stale]
        if len(stale) > MOST_GAMES_IN_A_READ:
            stale = sample(stale, MOST_GAMES_IN_A_READ)  # So that none is always passed over.
            room.is_stale.set()
        for watcher in stale:
            watcher.is_game_stale = False

        def read(
            db: Session,
        ) -> tuple[dict[type[ModeRules], list[Climber]], dict[Watcher, Game | None]]:
            most = 2 * MOST_OTHERS_SHOWN  # Some of these are the watcher's own.
            climbers = {mode: games.latest_climbers(db, puzzle_id, mode, most) for mode in modes}
            return climbers, {each: load(db, each.game.id) for each in stale}

        climbers, fresh = await self._database.read(read)
        for watcher in watchers:
            game = fresh.get(watcher) or watcher.game
            others = others_among(climbers.get(watcher.game.mode, []), watcher.game.user_id)
            if (_state_of(game), others) != (_state_of(watcher.game), watcher.others):
                watcher.game, watcher.others = game, others
                watcher.changed.set()

    def _on_game_changed(self, game_id: int) -> None:
        for watcher in self._by_game.get(game_id, ()):
            self.read_again(watcher)

    def _on_puzzle_played(self, puzzle_id: int) -> None:
        if room := self._rooms.get(puzzle_id):
            room.is_stale.set()

    def _on_reconnection(self, _subject: int) -> None:
        for room in self._rooms.values():
            for watcher in room.watchers:
                watcher.is_game_stale = True
            room.is_stale.set()

    def _on_launch(self, user_id: int) -> None:
        for watcher in self._by_user.get(user_id, ()):
            watcher.launches += 1
            watcher.changed.set()

    def _on_sessions_ended(self, user_id: int) -> None:
        for watcher in self._by_user.get(user_id, ()):
            watcher.is_ended = True
            watcher.changed.set()
        for room in self._rooms.values():  # The erased name may be on anyone's board.
            room.is_stale.set()


def _state_of(game: Game) -> tuple[int, int | None, bool, bool]:
    return game.version, game.closes_at, game.is_voided, game.is_shared


def _remove(index: dict[int, set[Watcher]], key: int, watcher: Watcher) -> None:
    index[key].remove(watcher)
    if not index[key]:
        del index[key]
