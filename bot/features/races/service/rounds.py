"""Taking a race from phase to phase, and scoring its rounds."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cachetools import TTLCache

from bot.db.errors import StorageError
from bot.db.session import Session
from bot.engine.puzzles.pool import Puzzle
from bot.features.contests.service import ContestService, answer_to
from bot.features.contests.store import deadlines
from bot.features.play.rules.game import Game, OpenPuzzle, Status, points
from bot.features.play.rules.requests import OpenPuzzleSearch
from bot.features.races.rules import (
    BREAK_LASTS,
    LONGEST_INTERRUPTION,
    SECONDS_BETWEEN_EDITS,
    Ending,
    Phase,
    Race,
    RaceRecord,
    RaceView,
    bonus_for,
    has_podium,
    winners,
)
from bot.features.races.store import racers, races
from bot.features.scores.rules.pulse import Activity
from bot.features.scores.store import pulse
from bot.runtime import jobs
from bot.runtime.clock import HOUR, WrongClockError
from bot.runtime.context import Runtime
from bot.runtime.jobs import Job


class RaceService(ContestService[Race, RaceView]):
    kind = Race
    load = staticmethod(races.load)
    of_puzzle = staticmethod(races.of_puzzle)

    def __init__(self, runtime: Runtime) -> None:
        super().__init__(runtime)
        self._shards = runtime.shards
        self._connecting_at = 0
        # When each card may next be edited. Jobs know only whole seconds, and may start late.
        self._next_edits: TTLCache[int, float] = TTLCache(10_000, HOUR)

    async def round_of(self, game: Game) -> tuple[Race, int] | None:
        """The game's race, and the number of its round."""

        def read(db: Session) -> tuple[Race, int] | None:
            if (race := races.of_puzzle(db, game.puzzle_id)) is None:
                return None
            return race, 1 + races.puzzle_ids(db, race.id).index(game.puzzle_id)

        return await self._database.read(read)

    async def record(self, server_id: int, user_id: int) -> RaceRecord:
        return await self._database.read(lambda db: racers.record(db, server_id, user_id))

    async def resume_overdue_rounds(self) -> None:
        """Call this before connecting, since moves arrive sooner than jobs start."""

        def find(db: Session) -> list[Race]:
            self._connecting_at = now = self._clock()
            return races.overdue_rounds(db, self._shards, now - LONGEST_INTERRUPTION, now)

        def resume(seen: Race, db: Session) -> None:
            if races.load(db, seen.id) == seen:
                self._resume_round(db, seen, self._connecting_at)

        with suppress(StorageError, WrongClockError):  # Each race's own job does it later.
            for race in await self._database.read(find):
                await self._database.write(partial(resume, race), race.server_id)

    def open_in(self, db: Session, server_id: int, now: int) -> list[Race]:
        return races.open_for(db, server_id)

    def under_way(self, db: Session, search: OpenPuzzleSearch) -> Iterator[tuple[Race, Puzzle]]:
        for race in races.open_for(db, search.server_id, search.user_id):
            if race.phase is Phase.ROUND and (puzzle := races.puzzle(db, race)):
                yield race, puzzle

    def open_puzzles(self, db: Session, search: OpenPuzzleSearch) -> Iterator[OpenPuzzle]:
        """Even a finisher must wait, since a round is short and they could tell the others."""
        for each in super().open_puzzles(db, search):
            yield replace(each, is_unfinished=True, is_current=False)

    def view(self, db: Session, contest: Race, now: int, reader_id: int | None = None) -> RaceView:
        puzzle, is_secret = races.puzzle(db, contest), contest.phase is Phase.ROUND
        answer = answer_to(db, puzzle, contest.server_id) if puzzle and not is_secret else None
        return RaceView(contest, racers.of(db, contest), puzzle, answer)

    def record_move(self, db: Session, race: Race, game: Game, now: int) -> None:
        racers.mark_moved(db, race.id, game.user_id)
        races.note_progress(db, race, now)

    def record_finish(self, db: Session, contest: Race, game: Game, now: int) -> None:
        if game.status is Status.SOLVED:
            ranked = [each for each in racers.of(db, contest) if not each.is_banned]
            is_banned = all(each.user_id != game.user_id for each in ranked)
            place = 1 + max((each.round_place or 0 for each in ranked), default=0)
            score = points(game) + (0 if is_banned else bonus_for(place))
            left = max(0, contest.began_at + contest.seconds - now)
            racers.add_solve(
                db, contest.id, game.user_id, None if is_banned else place, score, left
            )
        self.record_move(db, contest, game, now)
        self.end_round_if_done(db, contest, now)

    def end_round_if_done(self, db: Session, race: Race, now: int) -> None:
        waited_for = (each for each in racers.of(db, race) if not each.has_left)
        if race.phase is Phase.ROUND and all(
            each.status is not Status.PLAYING for each in waited_for
        ):
            self._end_round(db, race, now)

    def settle(self, db: Session, contest: Race, now: int) -> None:
        """Begins the next phase, if this one's time is up or nobody is left to wait for."""
        race, lateness = contest, now - contest.closes_at
        if race.phase is Phase.OVER:
            return
        if lateness < 0:
            self.end_round_if_done(db, race, now)
        elif race.phase is Phase.LOBBY:
            self.end(db, race, Ending.LAPSED, now)
        elif lateness > LONGEST_INTERRUPTION:
            self.end(db, race, Ending.INTERRUPTED, now)
        elif race.phase is Phase.BREAK:
            self._begin_round(db, race, now)
        elif lateness > 1 and self._was_running_while_connecting(race):
            self._resume_round(db, race, now)
        else:
            self._end_round(db, race, now)

    def move_on(self, db: Session, race: Race, now: int) -> None:
        """Stores a race's new phase, and tells its card, its racers' boards and its next job."""
        races.save(db, race)
        if race.is_open(now):
            deadlines.schedule_closing(db, race, at=race.closes_at)
        deadlines.update_card(db, race, at=race.next_edit_at(now, is_new_phase=True))
        db.notify(races.RACE_MOVED_ON, race.id)
        db.notify(races.RACE_CHANGED, race.id)

    def end(self, db: Session, race: Race, ending: Ending, now: int) -> None:
        if race.phase is Phase.ROUND:
            races.set_round_deadline(db, race, min(now, race.closes_at))
        self.move_on(db, race := race.ended(ending, now), now)
        if has_podium(race, everyone := racers.of(db, race)):
            movers = [each for each in everyone if each.has_moved and not each.is_banned]
            racers.add_to_records(db, race.server_id, movers, winners(everyone))
            pulse.count(db, race.server_id, Activity.RACE, now)
            jobs.schedule(db, races.POST_PODIUM, race.server_id, race.id, at=now)

    def end_without_card(self, db: Session, contest: Race, now: int) -> None:
        self.end(db, replace(contest, message_id=None), Ending.CANCELLED, now)

    async def cancel(self, contest: Race) -> None:
        await self._lose_card(contest.server_id, contest.id)

    async def note_card(self, contest: Race, message_id: int) -> None:
        def note(db: Session) -> None:
            if (stored := races.load(db, contest.id)) and stored.message_id is None:
                races.save(db, stored := replace(stored, message_id=message_id))
                # It may have changed while its card was on the way.
                if stored.phase is not Phase.LOBBY or len(racers.of(db, stored)) > 1:
                    races.note_progress(db, stored, self._clock())

        await self._database.write(note, contest.server_id)

    async def edit_card(self, edit: Callable[[RaceView], Awaitable[None]], job: Job) -> None:
        """Spaces out the edits. Each phase asks for its own, so none is left for the deadline."""
        loop, race_id = asyncio.get_running_loop(), job.key.subject
        wait = self._next_edits.get(race_id, 0) - loop.time()
        if 0 < wait <= SECONDS_BETWEEN_EDITS:  # In the demo, the loop has two clocks.
            await asyncio.sleep(wait)
        await super().edit_card(edit, job)
        self._next_edits[race_id] = loop.time() + SECONDS_BETWEEN_EDITS

    def before_edit(self, db: Session, contest: Race, job: Job, now: int) -> None:
        jobs.forget_repeat(db, job.key)  # This edit shows every change so far.
        races.save(db, replace(contest, card_edited_at=now))

    def should_post_result(self, view: RaceView, now: int) -> bool:
        return view.has_podium and now < view.race.closes_at + HOUR

    def _begin_round(self, db: Session, race: Race, now: int) -> None:
        puzzle_id = races.puzzle_ids(db, race.id)[race.round]
        race = replace(race, round=race.round + 1, puzzle_id=puzzle_id)
        race = race.in_phase(Phase.ROUND, now, race.seconds)
        racers.clear_round(db, race.id)
        for racer in racers.of(db, race):
            if not racer.has_left:
                self.enter(db, race, racer.user_id, now)
        self.move_on(db, race, now)

    def _was_running_while_connecting(self, race: Race) -> bool:
        """Whether the round's timer had started by the time that the bot began to connect."""
        clock_started_at = race.closes_at - race.seconds
        return race.began_at < self._connecting_at and clock_started_at <= self._connecting_at

    def _resume_round(self, db: Session, race: Race, now: int) -> None:
        """Gives a fresh clock to a round whose time ran out while the bot was away."""
        race = replace(race, closes_at=now + race.seconds)
        races.set_round_deadline(db, race, race.closes_at)
        self.move_on(db, race, now)

    def _end_round(self, db: Session, race: Race, now: int) -> None:
        if race.round == race.rounds:
            self.end(db, race, Ending.FINISHED, now)
        elif not races.has_any_move(db, race):
            self.end(db, race, Ending.IDLE, now)
        else:
            races.set_round_deadline(db, race, min(now, race.closes_at))
            self.move_on(db, race.in_phase(Phase.BREAK, now, BREAK_LASTS), now)
