"""Keeping open boards up to date with moves made anywhere. Each puzzle is a room."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import sample

from bot.db.session import Session
from bot.features.play.rules.errors import PlayError, PlayFault
from bot.features.play.rules.game import Game
from bot.features.play.rules.modes import ModeRules
from bot.features.play.store.games import GAME_CHANGED, PUZZLE_PLAYED, load
from bot.features.webboard.rules import MOST_OTHERS_SHOWN, Climber, others_among
from bot.features.webboard.service.rooms import Audience, Rooms, Watcher, WatcherIndex
from bot.features.webboard.store import games
from bot.runtime.context import Runtime

MOST_GAMES_IN_A_READ = 100
CLIMBERS_READ = 2 * MOST_OTHERS_SHOWN  # Some of these are the watcher's own.
_ClimbersByMode = dict[type[ModeRules], list[Climber]]


@dataclass(eq=False, slots=True, kw_only=True)
class GameWatcher(Watcher):
    game: Game
    others: list[Climber] | None = None


class LiveService(Rooms[GameWatcher]):
    def __init__(self, runtime: Runtime) -> None:
        self._database = database = runtime.database
        super().__init__(database, Audience(database))
        self._clock = runtime.clock
        self._by_game: WatcherIndex[GameWatcher] = WatcherIndex()
        database.listen(GAME_CHANGED, self._on_game_changed)
        database.listen(PUZZLE_PLAYED, self.on_change)

    async def first_news(self, game_id: int) -> tuple[Game, list[Climber]]:
        """Returns a game, and the other climbers that its player sees."""

        def read(db: Session) -> tuple[Game, list[Climber]]:
            if (game := load(db, game_id)) is None:
                raise PlayError(PlayFault.GAME_ERASED)
            if not game.shows_other_players:
                return game, []
            climbers = games.latest_climbers(db, game.puzzle_id, game.mode, CLIMBERS_READ)
            return game, others_among(climbers, game.user_id)

        return await self._database.read(read)

    @contextmanager
    def watching(self, game: Game, others: list[Climber] | None = None) -> Iterator[GameWatcher]:
        """With `others` it has news at once, and need not wait for its room's turn."""
        watcher = GameWatcher(game.user_id, game.puzzle_id, game=game, others=others)
        if others is not None:
            watcher.changed.set()
        with self.admitting(watcher), self._by_game.holding(game.id, watcher):
            yield watcher

    def is_playable(self, watcher: GameWatcher) -> bool:
        return watcher.game.is_playable(self._clock())

    async def read_news(self, room_id: int, watchers: list[GameWatcher]) -> None:
        modes = {each.game.mode for each in watchers if each.game.shows_other_players}
        stale = [each for each in watchers if each.is_stale]
        if len(stale) > MOST_GAMES_IN_A_READ:
            stale = sample(stale, MOST_GAMES_IN_A_READ)  # So that none is always passed over.
            self.on_change(room_id)
        for watcher in stale:
            watcher.is_stale = False

        def read(db: Session) -> tuple[_ClimbersByMode, dict[GameWatcher, Game | None]]:
            climbers = {m: games.latest_climbers(db, room_id, m, CLIMBERS_READ) for m in modes}
            return climbers, {each: load(db, each.game.id) for each in stale}

        climbers, fresh = await self._database.read(read)
        for watcher in watchers:
            game = fresh.get(watcher) or watcher.game
            others = others_among(climbers.get(watcher.game.mode, []), watcher.user_id)
            if (game.state, others) != (watcher.game.state, watcher.others):
                watcher.game, watcher.others = game, others
                watcher.changed.set()

    def _on_game_changed(self, game_id: int) -> None:
        for watcher in self._by_game[game_id]:
            self.read_again(watcher)
