"""Opening a race, and joining, leaving, starting or cancelling one."""

from collections.abc import Callable
from dataclasses import replace

from bot.db.session import Session
from bot.features.contests.store import deadlines
from bot.features.play.service.puzzles import PuzzleService
from bot.features.races.rules import (
    COUNTDOWN_LASTS,
    MOST_OPEN_IN_A_SERVER,
    MOST_RACERS,
    Ending,
    Phase,
    Race,
    RaceError,
    RaceFault,
    RaceView,
    check_shape,
    pars_for,
)
from bot.features.races.service.rounds import RaceService
from bot.features.races.store import racers, races
from bot.features.servers.rules.members import Player
from bot.features.servers.store import players, servers
from bot.runtime.context import Runtime


class RaceLobby:
    """Each action returns the race as it then stands."""

    def __init__(self, runtime: Runtime, rounds: RaceService, puzzles: PuzzleService) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._rounds = rounds
        self._puzzles = puzzles
        self.posting: set[int] = set()  # The races whose cards this process is sending.

    async def open(
        self, starter: Player, channel_id: int, rounds: int, seconds: int
    ) -> tuple[RaceView, bool]:
        """Also says whether it is new. If the channel has a race already, it returns that one."""
        check_shape(rounds, seconds)

        def add(db: Session) -> tuple[RaceView, bool]:
            now, others = self._clock(), races.open_for(db, starter.server_id)
            if race := next((each for each in others if each.channel_id == channel_id), None):
                if race.message_id or race.phase is not Phase.LOBBY or race.id in self.posting:
                    return self._rounds.view(db, race, now), False
                self._rounds.end(db, race, Ending.CANCELLED, now)  # The bot died sending its card.
                others.remove(race)
            if len(others) >= MOST_OPEN_IN_A_SERVER:
                raise RaceError(RaceFault.TOO_MANY_HERE)
            servers.ensure(db, starter.server_id)
            players.remember(db, starter, now)
            race = races.add(db, starter, channel_id, rounds, seconds, now)
            self.posting.add(race.id)
            racers.add(db, race.id, starter.user_id)
            deadlines.schedule_closing(db, race, at=race.closes_at)
            return self._rounds.view(db, race, now), True

        return await self._database.write(add, starter.user_id, starter.server_id)

    async def join(self, race_id: int, player: Player) -> RaceView:
        """A latecomer joins the round in play. For a racer, it makes that round their game."""

        def join(db: Session, race: Race, now: int) -> None:
            others = [each.user_id for each in racers.of(db, race)]
            if not race.is_open(now):
                if player.user_id in others:
                    return
                raise RaceError(RaceFault.OVER)
            if player.user_id not in others and len(others) >= MOST_RACERS:
                raise RaceError(RaceFault.FULL)
            players.remember(db, player, now)
            racers.add(db, race.id, player.user_id)
            if race.starter_id is None:
                races.save(db, race := replace(race, starter_id=player.user_id))
            if race.phase is Phase.ROUND:
                self._rounds.enter(db, race, player.user_id, now)
            races.note_progress(db, race, now)

        return await self._change(race_id, player, join)

    async def leave(self, race_id: int, player: Player) -> RaceView:
        """The next to have joined takes a starter's place. A lobby ends with its last racer."""

        def leave(db: Session, race: Race, now: int) -> None:
            if not race.is_open(now):
                return
            quit_race = racers.remove if race.phase is Phase.LOBBY else racers.mark_left
            quit_race(db, race.id, player.user_id)
            staying = [each.user_id for each in racers.of(db, race) if not each.has_left]
            if race.starter_id == player.user_id:
                races.save(db, race := replace(race, starter_id=next(iter(staying), None)))
            races.note_progress(db, race, now)
            if not staying:
                ending = Ending.CANCELLED if race.phase is Phase.LOBBY else Ending.IDLE
                self._rounds.end(db, race, ending, now)
            else:
                self._rounds.end_round_if_done(db, race, now)

        return await self._change(race_id, player, leave)

    async def start(self, race_id: int, player: Player, is_moderator: bool) -> RaceView:
        """A second press changes nothing."""
        seen = await self._rounds.current(race_id)
        if seen is None or seen.race.server_id != player.server_id:
            raise RaceError(RaceFault.OVER)
        if seen.race.phase is not Phase.LOBBY:
            return seen
        _check_host(seen.race, player, is_moderator)
        pars = pars_for(seen.race.rounds)
        puzzles = await self._puzzles.draw_several(player.server_id, player.user_id, pars)

        def start(db: Session, race: Race, now: int) -> None:
            if race.phase is Phase.LOBBY:
                races.add_rounds(db, race, puzzles)
                self._rounds.move_on(db, race.in_phase(Phase.BREAK, now, COUNTDOWN_LASTS), now)

        return await self._change(race_id, player, start)

    async def cancel(self, race_id: int, player: Player, is_moderator: bool) -> RaceView:
        def cancel(db: Session, race: Race, now: int) -> None:
            _check_host(race, player, is_moderator)
            if race.phase is Phase.LOBBY:
                self._rounds.end(db, race, Ending.CANCELLED, now)
            elif race.is_open(now):
                raise RaceError(RaceFault.HAS_BEGUN)

        return await self._change(race_id, player, cancel)

    async def _change(
        self, race_id: int, player: Player, change: Callable[[Session, Race, int], None]
    ) -> RaceView:
        def load(db: Session) -> Race:
            race = races.load(db, race_id)
            if race is None or race.server_id != player.server_id:
                raise RaceError(RaceFault.OVER)
            return race

        def write(db: Session) -> RaceView:
            change(db, load(db), now := self._clock())
            return self._rounds.view(db, load(db), now)

        return await self._database.write(write, player.user_id, player.server_id)


def _check_host(race: Race, player: Player, is_moderator: bool) -> None:
    if not (is_moderator or player.user_id == race.starter_id):
        raise RaceError(RaceFault.NOT_YOURS)
