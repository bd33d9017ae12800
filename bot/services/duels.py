"""Challenging, answering, and announcing the result."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.core.duel import LAPSES_AFTER, Duel, DuelStatus, check_acceptance, check_challenge
from bot.core.game import Mode, Player
from bot.db.database import Database
from bot.db.session import Session
from bot.engine.puzzles import PuzzlePool
from bot.errors import InputError
from bot.runtime.clock import Clock
from bot.services.boards import DuelView, duel_view, screened
from bot.services.delivery import RETRY_AFTER, RefusedError, for_each
from bot.services.series import Series
from bot.services.snapshots import Snapshots
from bot.storage import duels, games, players, servers

log = logging.getLogger(__name__)

Announce = Callable[[DuelView], Awaitable[None]]


def settle(db: Session, puzzle_id: int, now: int) -> None:
    """Decides a duel if both its games are over."""
    duel = duels.of_puzzle(db, puzzle_id)
    if done := duel.decided_by([each.game for each in duel_view(db, duel, now).duelists]):
        duels.save(db, done)
        duels.plan_announcement(db, duel.id, now)


class DuelService:
    def __init__(
        self, database: Database, series: Series, snapshots: Snapshots, clock: Clock
    ) -> None:
        self._database = database
        self._series = series
        self._snapshots = snapshots
        self._clock = clock

    async def challenge(self, challenger: Player, opponent_id: int, channel_id: int) -> DuelView:
        server_id, user_ids = challenger.server_id, (challenger.user_id, opponent_id)

        def add(db: Session) -> DuelView:
            now = self._clock()
            recent = {duel for user_id in user_ids for duel in duels.recent(db, user_id, now)}
            check_challenge(*user_ids, recent, now)
            duel = Duel.challenge(challenger, opponent_id, channel_id, now)
            for withdrawn in duel.superseding(recent):
                duels.save(db, withdrawn)
            servers.ensure(db, server_id)
            players.remember(db, challenger, now)
            return duel_view(db, replace(duel, id=duels.add(db, duel)), now)

        return await self._database.write(add)

    async def cancel(self, duel_id: int) -> None:
        """For a challenge that could not be posted, and so should count for nothing."""
        await self._database.write(lambda db: duels.remove_pending(db, duel_id))

    async def accept(self, duel_id: int, user_id: int, name: str) -> tuple[DuelView, bool]:
        """The duel, and whether it was this that began it."""
        seen = await self._view(duel_id, user_id)
        if seen.status is not DuelStatus.PENDING:
            return seen, False
        check_acceptance(seen.duel, user_id)
        server_id = seen.duel.server_id
        await self._series.today(server_id)  # So as to steer clear of it.
        stock = await self._series.daily_stock(server_id)

        def begin(db: Session) -> tuple[DuelView, bool]:
            duel, now = _involving(db, duel_id, user_id), self._clock()
            if is_pending := duel.status_at(now) is DuelStatus.PENDING:
                players.remember(db, Player(server_id, user_id, name), now)
                duel = self._begin(db, duel, stock, now)
            return duel_view(db, duel, now), is_pending

        return await self._database.write(begin)

    async def decline(self, duel_id: int, user_id: int) -> DuelView:
        def refuse(db: Session) -> DuelView:
            duel, now = _involving(db, duel_id, user_id), self._clock()
            if duel.status_at(now) is DuelStatus.PENDING:
                duels.save(db, duel := duel.declined_by(user_id, now))
            return duel_view(db, duel, now)

        return await self._database.write(refuse)

    async def game_id(self, duel_id: int, user_id: int) -> int:
        view = await self._view(duel_id, user_id)
        return next(each.game.id for each in view.duelists if each.game.user_id == user_id)

    async def announce_results(self, announce: Announce) -> None:
        """Each once. One that meets passing trouble comes due again, until its day is over."""
        now = self._clock()

        def as_it_stands(db: Session, duel_id: int) -> DuelView | None:
            """Read just before its send, since a player may have erased their data by then."""
            duel = duels.load(db, duel_id)
            return duel_view(db, duel, now) if duel else None

        async def announce_one(duel_id: int) -> None:
            view = await self._database.read(lambda db: as_it_stands(db, duel_id))
            if view and now < view.duel.lapses_at + LAPSES_AFTER:
                try:
                    await announce(await screened(view, self._snapshots))
                except RefusedError as refusal:
                    log.warning("No duel result in server %d: %s", view.duel.server_id, refusal)
            await self._database.write(lambda db: duels.plan_announcement(db, duel_id, None))

        retry_at = now + RETRY_AFTER
        due = await self._database.write(lambda db: duels.claim_announcements(db, now, retry_at))
        await for_each(due, announce_one, "a duel's result")

    async def _view(self, duel_id: int, user_id: int) -> DuelView:
        return await self._database.read(
            lambda db: duel_view(db, _involving(db, duel_id, user_id), self._clock())
        )

    def _begin(self, db: Session, duel: Duel, stock: PuzzlePool, now: int) -> Duel:
        puzzle_id = self._series.casual(db, stock, duel.server_id, None, duel.user_ids, now)
        for user_id in duel.user_ids:
            games.start(db, puzzle_id, user_id, Mode.DUEL)
        duels.save(db, duel := duel.begun(puzzle_id, now))
        return duel


def _involving(db: Session, duel_id: int, user_id: int) -> Duel:
    duel = duels.load(db, duel_id)
    if duel is None or user_id not in duel.user_ids:
        raise InputError("That duel is between two other people. `/duel` starts your own.")
    return duel
