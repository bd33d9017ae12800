"""Offering a duel, answering the offer, and deciding who wins."""

from dataclasses import dataclass, replace
from typing import TypeVar

from bot.db.session import Session, Work
from bot.engine.puzzles.pool import Puzzle
from bot.features.contests.service import ContestService
from bot.features.contests.store import deadlines
from bot.features.duels import store
from bot.features.duels.rules import (
    DUEL,
    ERASED,
    LAPSES_AFTER,
    Duel,
    DuelError,
    DuelFault,
    DuelRecord,
    DuelStatus,
    check_challenge,
)
from bot.features.play.rules.game import Game
from bot.features.play.rules.requests import OpenPuzzleSearch
from bot.features.play.service.puzzles import PuzzleService
from bot.features.play.service.snapshots import Snapshots
from bot.features.play.store import games
from bot.features.play.store.puzzles import store_puzzle
from bot.features.servers.rules.members import Player
from bot.features.servers.store import players, servers
from bot.features.words.store import blocked_words
from bot.runtime import jobs
from bot.runtime.context import Runtime

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Duelist:
    """One side of a duel. A ladder with a quiet word is not shown openly to others."""

    name: str
    game: Game
    played_quiet_word: bool


@dataclass(frozen=True, slots=True)
class DuelView:
    """`duelists` is the challenger and then the opponent, once the duel has been accepted."""

    duel: Duel
    status: DuelStatus
    duelists: tuple[Duelist, ...]


class DuelService(ContestService[Duel, DuelView]):
    kind = Duel
    load = staticmethod(store.load)
    of_puzzle = staticmethod(store.of_puzzle)

    def __init__(self, runtime: Runtime, puzzles: PuzzleService, snapshots: Snapshots) -> None:
        super().__init__(runtime)
        self._puzzles = puzzles
        self._snapshots = snapshots

    async def challenge(self, challenger: Player, opponent_id: int, channel_id: int) -> DuelView:
        server_id, user_ids = challenger.server_id, (challenger.user_id, opponent_id)

        def add(db: Session) -> DuelView:
            now = self._clock()
            recent = {duel for user_id in user_ids for duel in store.recent(db, user_id, now)}
            check_challenge(*user_ids, recent, now)
            duel = Duel.challenge(challenger, opponent_id, channel_id, now)
            for withdrawn in duel.superseding(recent):
                store.save(db, withdrawn)
                deadlines.update_card(db, withdrawn, at=now)
            servers.ensure(db, server_id)
            players.remember(db, challenger, now)
            return self.view(db, replace(duel, id=store.add(db, duel)), now)

        return await self._database.write(add, min(user_ids), max(user_ids), server_id)

    async def cancel(self, contest: Duel) -> None:
        await self._write(contest, lambda db: store.remove_pending(db, contest.id))

    async def note_card(self, contest: Duel, message_id: int) -> None:
        await self.note_messages(contest, message_id, None)

    async def note_messages(
        self, duel: Duel, offer_id: int | None, acceptance_id: int | None
    ) -> None:
        """Stores the IDs of the duel's messages, so that they can lose their buttons."""

        def note(db: Session) -> None:
            if stored := store.load(db, duel.id):
                noted = replace(
                    stored,
                    message_id=offer_id or stored.message_id,
                    acceptance_message_id=acceptance_id or stored.acceptance_message_id,
                )
                store.save(db, noted)
                now = self._clock()
                deadlines.update_card(db, noted, at=noted.closes_at if noted.is_open(now) else now)

        await self._write(duel, note)

    async def accept(self, duel_id: int, user_id: int, name: str) -> tuple[DuelView, bool]:
        """Returns the duel, and whether this call began it."""
        seen = await self._read(duel_id, user_id)
        if seen.status is not DuelStatus.PENDING:
            return seen, False
        if user_id != seen.duel.opponent_id:
            raise DuelError(DuelFault.NOT_THE_OPPONENT)
        server_id = seen.duel.server_id
        puzzle, words = await self._puzzles.draw_like_the_daily(server_id, seen.duel.user_ids)

        def begin(db: Session) -> tuple[DuelView, bool]:
            duel, now = _own_duel(db, duel_id, user_id), self._clock()
            if is_pending := duel.status_at(now) is DuelStatus.PENDING:
                players.remember(db, Player(server_id, user_id, name), now)
                puzzle_id = store_puzzle(db, puzzle, words, server_id)
                store.save(db, duel := duel.begun(puzzle_id, now))
                for player_id in duel.user_ids:
                    self.enter(db, duel, player_id, now)
                deadlines.update_card(db, duel, at=now)  # Rematch accepts from another message.
            return self.view(db, duel, now), is_pending

        return await self._write(seen.duel, begin)

    async def decline(self, duel_id: int, user_id: int) -> DuelView:
        def refuse(db: Session) -> DuelView:
            duel, now = _own_duel(db, duel_id, user_id), self._clock()
            if duel.status_at(now) is DuelStatus.PENDING:
                store.save(db, duel := duel.declined_by(user_id, now))
            return self.view(db, duel, now)

        return await self._write((await self._read(duel_id, user_id)).duel, refuse)

    async def game_id(self, duel_id: int, user_id: int) -> int:
        view = await self._read(duel_id, user_id)
        return next(each.game.id for each in view.duelists if each.game.user_id == user_id)

    async def rival_of(self, duel_id: int, user_id: int) -> int:
        duel = await self._database.read(lambda db: _own_duel(db, duel_id, user_id))
        [rival_id] = {*duel.user_ids} - {user_id}
        if rival_id == ERASED:
            raise DuelError(DuelFault.NOT_INVOLVED)
        return rival_id

    async def offer_to(self, user_id: int, rival_id: int) -> Duel | None:
        """The rival's offer that the user has yet to answer."""
        recent = await self._database.read(lambda db: store.recent(db, user_id, self._clock()))
        pending = (duel for duel in recent if duel.status is DuelStatus.PENDING)
        return next((duel for duel in pending if duel.challenger_id == rival_id), None)

    async def record(self, server_id: int, user_id: int) -> DuelRecord:
        return await self._database.read(lambda db: store.record(db, server_id, user_id))

    def should_post_result(self, view: DuelView, now: int) -> bool:
        """A result is not posted over a day after the deadline, or if a player is erased."""
        return ERASED not in view.duel.user_ids and now < view.duel.closes_at + LAPSES_AFTER

    def under_way(self, db: Session, search: OpenPuzzleSearch) -> list[tuple[Duel, Puzzle]]:
        """They include other people's duels, so that a bystander cannot post the answer."""
        return store.under_way(db, search.server_id, search.user_id, search.now)

    def record_finish(self, db: Session, contest: Duel, game: Game, now: int) -> None:
        deadlines.schedule_closing(db, contest, at=contest.closes_at)
        self.settle(db, contest, now)

    def settle(self, db: Session, contest: Duel, now: int) -> None:
        if done := contest.decided_by(_games_of(db, contest), now):
            store.save(db, done)
            jobs.cancel(db, deadlines.closing_job(DUEL), done.server_id, done.id)
            deadlines.update_card(db, done, at=now)
            jobs.schedule(db, store.POST_RESULT, done.server_id, done.id, at=now)

    async def _write(self, duel: Duel, work: Work[T]) -> T:
        """Locks both players too, since an offer in another server can withdraw this one."""
        first, second = sorted(duel.user_ids)
        return await self._database.write(work, first, second, duel.server_id)

    async def _read(self, duel_id: int, user_id: int) -> DuelView:
        return await self._database.read(
            lambda db: self.view(db, _own_duel(db, duel_id, user_id), self._clock())
        )

    def view(self, db: Session, contest: Duel, now: int, reader_id: int | None = None) -> DuelView:
        duelists = [
            Duelist(
                players.name_of(db, contest.server_id, game.user_id),
                game,
                contest.status is DuelStatus.DONE and self._has_quiet_word(db, game),
            )
            for game in _games_of(db, contest)
        ]
        return DuelView(contest, contest.status_at(now), tuple(duelists))

    def _has_quiet_word(self, db: Session, game: Game) -> bool:
        quiet = self._snapshots.words(db, game.word_set).quiet
        blocked = blocked_words(db, game.server_id, game.puzzle)
        return not (quiet.isdisjoint(game.ladder) and blocked.isdisjoint(game.ladder))


def _games_of(db: Session, duel: Duel) -> list[Game]:
    """The challenger's game and then the opponent's, unless one has been erased."""
    if duel.puzzle_id is None:
        return []
    found = (games.latest(db, duel.puzzle_id, user_id, DUEL) for user_id in duel.user_ids)
    return [game for game in found if game]


def _own_duel(db: Session, duel_id: int, user_id: int) -> Duel:
    duel = store.load(db, duel_id)
    if duel is None or user_id not in duel.user_ids:
        raise DuelError(DuelFault.NOT_INVOLVED)
    return duel
