"""Races on the web board: finding a visitor's, and keeping their pages up to date."""

from dataclasses import dataclass, field

from bot.db.session import Session
from bot.features.play.rules.game import Game
from bot.features.play.rules.modes import mode_with
from bot.features.play.rules.requests import Visitor
from bot.features.play.service.boards import has_finished_daily
from bot.features.races.rules import RACE, Phase, Racer, RaceView
from bot.features.races.service.rounds import RaceService
from bot.features.races.store import racers, races
from bot.features.webboard.service.rooms import Audience, Rooms, Watcher
from bot.runtime.context import Runtime


@dataclass(slots=True)
class Snapshot:
    """One read of a race, which all of its watchers share.

    `versions` are those of the racers' games. `rematches` gives the race that each has joined in
    the same channel since this one ended. `worded` keeps what pages are sent, by language.
    """

    view: RaceView
    versions: dict[int, int]
    rematches: dict[int, int]
    worded: dict[str, object] = field(default_factory=dict, compare=False)

    def racer(self, visitor: Visitor) -> Racer | None:
        """Only a racer sees the race. One who has left sees its result."""
        race, racer = self.view.race, self.view.racer(visitor.user_id)
        if racer is None or race.server_id != visitor.server_id:
            return None
        return racer if race.phase is Phase.OVER or not racer.has_left else None


@dataclass(eq=False, slots=True, kw_only=True)
class RaceWatcher(Watcher):
    """It has a `snapshot` only while its visitor may see the race."""

    visitor: Visitor
    snapshot: Snapshot | None = None
    offers_daily: bool = False


class LiveRaces(Rooms[RaceWatcher]):
    """Each race is one room of watchers. The web board calls it a match."""

    def __init__(self, runtime: Runtime, rounds: RaceService, audience: Audience) -> None:
        self._database = database = runtime.database
        super().__init__(database, audience)
        self._clock = runtime.clock
        self._rounds = rounds
        database.listen(races.RACE_CHANGED, self.on_change)
        database.listen(races.RACE_MOVED_ON, self.on_urgent_change)
        database.listen(racers.RACER_JOINED, self._on_join)

    async def of_game(self, game: Game) -> int | None:
        found = await self._rounds.round_of(game) if game.mode.key == RACE else None
        return found[0].id if found else None

    async def under_way(self, visitor: Visitor) -> int | None:
        open_races = await self._database.read(lambda db: _racing_in(db, visitor.channel_id))
        return open_races.get(visitor.user_id)

    async def joined_by(self, visitor: Visitor) -> dict[int, str]:
        def read(db: Session) -> dict[int, str]:
            return {
                race.id: mode_with(RACE).name(0, False)
                for race in races.open_for(db, None, visitor.user_id)
                if race.server_id == visitor.server_id
                and visitor.user_id in _racing_in(db, race.channel_id)
            }

        return await self._database.read(read)

    async def read_news(self, room_id: int, watchers: list[RaceWatcher]) -> None:
        def read(db: Session) -> Snapshot | None:
            if (race := races.load(db, room_id)) is None:
                return None
            rematches = _racing_in(db, race.channel_id) if race.phase is Phase.OVER else {}
            view = self._rounds.view(db, race, self._clock())
            return Snapshot(view, racers.game_versions(db, race), rematches)

        latest = await self._database.read(read)
        snapshots = {
            each: latest if latest and latest.racer(each.visitor) else None for each in watchers
        }
        idle = [
            watcher
            for watcher, snapshot in snapshots.items()
            if snapshot is None or snapshot.view.race.phase is Phase.OVER
        ]
        offered = await self._yet_to_finish_daily(idle) if idle else set()
        for watcher, snapshot in snapshots.items():
            news = snapshot, watcher in offered
            if watcher.is_stale or news != (watcher.snapshot, watcher.offers_daily):
                watcher.snapshot, watcher.offers_daily = news
                watcher.is_stale = False
                watcher.changed.set()

    async def _yet_to_finish_daily(self, watchers: list[RaceWatcher]) -> set[RaceWatcher]:
        def read(db: Session) -> set[RaceWatcher]:
            return {
                each
                for each in watchers
                if (server_id := each.visitor.server_id)
                and not has_finished_daily(db, server_id, each.user_id, self._clock())
            }

        return await self._database.read(read)

    def _on_join(self, user_id: int) -> None:
        """The race that they have joined may be a rematch of one that they are watching."""
        for watcher in self.audience.by_user[user_id]:
            if isinstance(watcher, RaceWatcher):
                self.on_change(watcher.room_id)


def _racing_in(db: Session, channel_id: int | None) -> dict[int, int]:
    """Gives the ID of the channel's open race for each user who is in it."""
    if (race := races.in_channel(db, channel_id)) is None:
        return {}
    return {each.user_id: race.id for each in racers.of(db, race) if not each.has_left}
