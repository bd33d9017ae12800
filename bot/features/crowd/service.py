"""Reading the crowd for a finished game, a map or a recap."""

from functools import partial

from bot.db.session import Session
from bot.engine.route_map import RouteMap, with_traffic
from bot.features.crowd import store
from bot.features.crowd.rules import (
    SMALLEST_CROWD,
    Counts,
    Crowd,
    crowd_for,
    crowd_of,
    may_have_crowd,
)
from bot.features.play.rules.game import Daily, Game
from bot.features.play.service.snapshots import Snapshots
from bot.features.play.store import games
from bot.features.words.store import blocked_words
from bot.runtime.context import Runtime


class CrowdService:
    def __init__(self, runtime: Runtime, snapshots: Snapshots) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._snapshots = snapshots

    async def of(self, game: Game) -> Crowd | None:
        """Returns what the game's player may see of the crowd, which is nothing before a finish."""
        if not may_have_crowd(game):
            return None

        def gather(db: Session) -> tuple[Counts, bool, frozenset[str], list[Game]] | None:
            if (counts := store.counts(db, game.puzzle_id, game.ladder, self._clock())) is None:
                return None
            blocked = blocked_words(db, game.server_id, game.puzzle)
            finished = games.finished_by(db, game.puzzle_id, game.user_id)
            return counts, store.is_counted(db, game), blocked, finished

        if (found := await self._database.read(gather)) is None:
            return None
        counts, is_counted, blocked, finished = found
        if counts.players < SMALLEST_CROWD:
            return Crowd(counts.players, is_first=is_counted)
        search = partial(crowd_for, counts, game, finished, self._clock(), blocked)
        return await self._snapshots.use(game, search)

    async def of_closed(self, daily: Daily, blocked: frozenset[str]) -> Crowd | None:
        """Returns the crowd as anyone may see it, once the daily has closed."""
        puzzle, now = daily.puzzle, self._clock()
        counts = await self._database.read(lambda db: store.counts(db, daily.puzzle_id, (), now))
        if counts is None or now < daily.day.closes_at:
            return None
        search = partial(crowd_of, counts, puzzle, daily.word_set, (puzzle.start,), blocked)
        return await self._snapshots.use(daily, search)

    async def on_map(self, game: Game, routes: RouteMap) -> RouteMap:
        """Adds the traffic to a map that the game's player has earned."""
        if not (game.daily or game.is_global):
            return routes
        now = self._clock()
        shares = await self._database.read(lambda db: store.traffic(db, game.puzzle_id, now))
        return with_traffic(routes, shares)
