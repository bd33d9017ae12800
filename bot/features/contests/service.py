"""Entering a contest, guarding it, deciding it, editing its card and posting its result."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Container, Iterable, Iterator
from functools import partial
from typing import ClassVar, Generic, TypeVar

from bot.db.session import Session
from bot.engine.puzzles.pool import Puzzle
from bot.features.contests.rules import Contest
from bot.features.contests.store import deadlines
from bot.features.play.rules.coach import masked_ladder
from bot.features.play.rules.game import Game, Ladder, OpenPuzzle
from bot.features.play.rules.requests import OpenPuzzleSearch
from bot.features.play.service.lobby import only_game
from bot.features.play.store import games
from bot.features.servers.rules.members import Player
from bot.features.words.store import blocked_words
from bot.runtime.batches import finish_in_batches
from bot.runtime.context import Runtime
from bot.runtime.delivery import RefusedError
from bot.runtime.jobs import Job

log = logging.getLogger(__name__)

C = TypeVar("C", bound=Contest)
V = TypeVar("V")  # All that its card and its players' boards show.


class ContestService(ABC, Generic[C, V]):
    """A kind of contest says how its own are found, decided and shown."""

    kind: ClassVar[type[Contest]]

    def __init__(self, runtime: Runtime) -> None:
        self._database = runtime.database
        self._clock = runtime.clock
        self._jobs = runtime.jobs
        runtime.jobs.handle(deadlines.closing_job(self.kind.mode), self._close)

    @abstractmethod
    def load(self, db: Session, contest_id: int, /) -> C | None: ...

    @abstractmethod
    def of_puzzle(self, db: Session, puzzle_id: int, /) -> C | None: ...

    @abstractmethod
    def under_way(self, db: Session, search: OpenPuzzleSearch) -> Iterable[tuple[C, Puzzle]]:
        """Finds the contests whose answers the spoiler guard must protect."""

    @abstractmethod
    def record_finish(self, db: Session, contest: C, game: Game, now: int) -> None: ...

    @abstractmethod
    def view(self, db: Session, contest: C, now: int, reader_id: int | None = None) -> V: ...

    @abstractmethod
    async def note_card(self, contest: C, message_id: int) -> None: ...

    @abstractmethod
    async def cancel(self, contest: C) -> None:
        """Undoes a contest whose card could not be posted."""

    def open_in(self, db: Session, server_id: int, now: int, /) -> Iterable[C]:
        """Finds the server's open contests that end if their cards are deleted."""
        return ()

    def end_without_card(self, db: Session, contest: C, now: int, /) -> None:
        """Runs if its card is deleted while it is open."""

    def settle(self, db: Session, contest: C, now: int) -> None:
        """Stores its outcome, if it has one by now."""

    def before_edit(self, db: Session, contest: C, job: Job, now: int) -> None:
        """Runs in the transaction that reads what its card is about to show."""

    def should_post_result(self, view: V, now: int) -> bool:
        """Asked at each attempt to post, since a player may be erased or banned meanwhile."""
        return True

    def enter(self, db: Session, contest: C, user_id: int, now: int) -> Game:
        """Returns the entrant's one game, begun if need be, and makes it their current one."""
        assert contest.puzzle_id
        game = only_game(db, contest.puzzle_id, user_id, self.kind.mode, contest.closes_at)
        games.mark_opened(db, game, contest.server_id, now)
        return game

    def open_puzzles(self, db: Session, search: OpenPuzzleSearch) -> Iterator[OpenPuzzle]:
        for contest, puzzle in self.under_way(db, search):
            if (puzzle_id := contest.puzzle_id) and search.match(puzzle.start, puzzle.end):
                has_finished = games.has_finished(db, puzzle_id, search.user_id, self.kind.mode)
                yield OpenPuzzle(
                    self.kind.mode,
                    contest.id,
                    contest.server_id,
                    puzzle_id,
                    puzzle,
                    contest.closes_at,
                    is_unfinished=contest.admits(search.user_id) and not has_finished,
                )

    async def open_to(self, player: Player) -> list[tuple[OpenPuzzle, Game | None]]:
        """The server's contests that the player has yet to finish, each with their game if any."""
        search = OpenPuzzleSearch(player.server_id, player.user_id, self._clock())
        return await self._database.read(
            lambda db: [
                (each, games.latest(db, each.puzzle_id, player.user_id, each.mode))
                for each in self.open_puzzles(db, search)
                if each.is_unfinished and each.server_id == player.server_id
            ]
        )

    async def current(self, contest_id: int) -> V | None:
        def read(db: Session) -> V | None:
            contest = self.load(db, contest_id)
            return self.view(db, contest, self._clock()) if contest else None

        return await self._database.read(read)

    async def view_of(self, game: Game) -> V | None:
        def read(db: Session) -> V | None:
            contest = self.of_puzzle(db, game.puzzle_id)
            return self.view(db, contest, self._clock(), game.user_id) if contest else None

        return await self._database.read(read)

    def edit_cards_with(self, edit: Callable[[V], Awaitable[None]]) -> None:
        self._jobs.handle(deadlines.card_job(self.kind.mode), partial(self.edit_card, edit))

    async def edit_card(self, edit: Callable[[V], Awaitable[None]], job: Job) -> int | None:
        """The job that edits the card. It runs once more at the deadline."""

        def prepare(db: Session) -> tuple[V, int | None] | None:
            now = self._clock()
            contest = self._settled(db, job, now)  # So that the card shows a deadline's outcome.
            if contest is None or contest.message_id is None:
                return None
            self.before_edit(db, contest, job, now)
            return self.view(db, contest, now), contest.closes_at if contest.is_open(now) else None

        if (prepared := await self._database.write(prepare, job.key.server_id)) is None:
            return None
        view, next_at = prepared
        try:
            await edit(view)
        except RefusedError as refusal:  # Each player's own board still shows how it stands.
            log.warning("Cannot edit a card in server %d: %s", job.key.server_id, refusal.problem)
            if refusal.is_gone:
                await self._lose_card(job.key.server_id, job.key.subject)
            return None
        return next_at

    async def end_if_card(self, server_id: int, deleted_ids: Container[int]) -> None:
        """Ends the contests whose cards are among these deleted messages."""
        for each in await self._database.read(
            lambda db: self.open_in(db, server_id, self._clock())
        ):
            if each.message_id in deleted_ids:
                await self._lose_card(server_id, each.id)

    async def _lose_card(self, server_id: int, contest_id: int) -> None:
        def end(db: Session) -> None:
            contest, now = self.load(db, contest_id), self._clock()
            if contest and contest.is_open(now):
                self.end_without_card(db, contest, now)

        await self._database.write(end, server_id)

    async def post_result(self, post: Callable[[V, Job], Awaitable[None]], job: Job) -> None:
        """The job that posts the result. Each player's own board shows it too."""
        view = await self.current(job.key.subject)
        if view and self.should_post_result(view, self._clock()):
            try:
                await post(view, job)
            except RefusedError as refusal:
                mode, server_id = self.kind.mode, job.key.server_id
                log.warning("No %s result in server %d: %s", mode, server_id, refusal.problem)

    async def _close(self, job: Job) -> int | None:
        """The job that gives each game the contest's deadline, and settles it when that comes."""

        def steps(db: Session) -> Iterator[None]:
            if contest := self.load(db, job.key.subject):
                yield from deadlines.close_games(db, contest, job.key)

        await finish_in_batches(self._database, steps, job.key.server_id)
        contest = await self._database.write(
            lambda db: self._settled(db, job, self._clock()), job.key.server_id
        )
        return contest.closes_at if contest and contest.is_open(self._clock()) else None

    def _settled(self, db: Session, job: Job, now: int) -> C | None:
        """Settles the job's contest, and returns it as it then stands."""
        if contest := self.load(db, job.key.subject):
            self.settle(db, contest, now)
        return self.load(db, job.key.subject)


def answer_to(db: Session, puzzle: Puzzle, server_id: int) -> Ladder:
    """A ladder at par, with the words that the server has blocked masked."""
    return masked_ladder(puzzle.ladder, blocked_words(db, server_id, puzzle))
