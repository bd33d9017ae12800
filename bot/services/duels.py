"""Challenging, answering, and announcing the result."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.core.calendar import Clock
from bot.core.duel import LAPSES_AFTER, Duel, DuelStatus, check_challenge, winner
from bot.core.errors import InputError
from bot.core.game import Mode, Player, Status
from bot.core.puzzles import Stock
from bot.services.boards import DuelView, duel_view
from bot.services.delivery import RETRY_AFTER, RefusedError, for_each
from bot.services.series import Series
from bot.services.spoilers import guarded
from bot.storage import duels, games, players, servers
from bot.storage.database import Database
from bot.storage.session import Session

log = logging.getLogger(__name__)

Announce = Callable[[DuelView], Awaitable[None]]


async def settle(db: Session, puzzle_id: int, now: int) -> None:
    """Decides a duel if both its games are over."""
    duel = await duels.of_puzzle(db, puzzle_id)
    both = [duelist.game for duelist in (await duel_view(db, duel, now)).duelists]
    if all(game.status is not Status.PLAYING for game in both):
        await duels.save(db, replace(duel, status=DuelStatus.DONE, winner_id=winner(both)))
        await duels.plan_announcement(db, duel.id, now)


class DuelService:
    def __init__(self, database: Database, series: Series, clock: Clock) -> None:
        self._database = database
        self._series = series
        self._clock = clock

    async def challenge(self, challenger: Player, opponent_id: int, channel_id: int) -> DuelView:
        async with self._database.write() as db:
            now, server_id = self._clock(), challenger.server_id
            user_ids = challenger.user_id, opponent_id
            recent = {d for user_id in user_ids for d in await duels.recent(db, user_id, now)}
            check_challenge(*user_ids, recent, now)
            for old in recent:  # Two people have one duel at a time, so the new one replaces it.
                if {*old.user_ids} == {*user_ids} and old.status is DuelStatus.PENDING:
                    await duels.save(db, replace(old, status=DuelStatus.WITHDRAWN))
            await servers.ensure(db, server_id)
            await players.remember(db, challenger, now)
            duel = Duel(
                0, server_id, channel_id, *user_ids, DuelStatus.PENDING, now, now + LAPSES_AFTER
            )
            return await duel_view(db, replace(duel, id=await duels.add(db, duel)), now)

    async def cancel(self, duel_id: int) -> None:
        """For a challenge that could not be posted, and so should count for nothing."""
        async with self._database.write() as db:
            await duels.remove_pending(db, duel_id)

    async def accept(self, duel_id: int, user_id: int, name: str) -> tuple[DuelView, bool]:
        """The duel, and whether it was this that began it."""
        async with self._database.read() as db:
            server_id = (await _involving(db, duel_id, user_id)).server_id
        await self._series.today(server_id)  # So as to steer clear of it.
        stock = await self._series.daily_stock(server_id)
        async with self._database.write() as db:
            now = self._clock()
            duel = await _involving(db, duel_id, user_id)
            if is_pending := duel.status_at(now) is DuelStatus.PENDING:
                if user_id != duel.opponent_id:
                    raise InputError("Only the member you challenged can accept.")
                await players.remember(db, Player(duel.server_id, user_id, name), now)
                duel = await self._begin(db, duel, stock, now)
            return await duel_view(db, duel, now), is_pending

    async def decline(self, duel_id: int, user_id: int) -> DuelView:
        """By the challenger, it withdraws the challenge."""
        async with self._database.write() as db:
            now = self._clock()
            duel = await _involving(db, duel_id, user_id)
            if duel.status_at(now) is DuelStatus.PENDING:
                is_opponent = user_id == duel.opponent_id
                status = DuelStatus.DECLINED if is_opponent else DuelStatus.WITHDRAWN
                duel = replace(duel, status=status, lapses_at=now + LAPSES_AFTER)
                await duels.save(db, duel)
            return await duel_view(db, duel, now)

    async def game_id(self, duel_id: int, user_id: int) -> int:
        async with self._database.read() as db:
            view = await duel_view(db, await _involving(db, duel_id, user_id), self._clock())
        return next(each.game.id for each in view.duelists if each.game.user_id == user_id)

    async def announce_results(self, announce: Announce) -> None:
        """Each once. One that meets passing trouble comes due again, until its day is over."""
        now = self._clock()
        async with self._database.write() as db:
            due = await duels.claim_announcements(db, now, now + RETRY_AFTER)

        async def announce_one(duel_id: int) -> None:
            async with self._database.read() as db:
                duel = await duels.load(db, duel_id)
                assert duel
                view = await duel_view(db, duel, now)
            try:
                if now < duel.lapses_at + LAPSES_AFTER:
                    await announce(view)
            except RefusedError as refusal:
                log.warning("No duel result in server %d: %s", duel.server_id, refusal)
            async with self._database.write() as db:
                await duels.plan_announcement(db, duel_id, None)

        await for_each(due, announce_one, "a duel's result")

    async def _begin(self, db: Session, duel: Duel, stock: Stock, now: int) -> Duel:
        off_limits = [
            spoiler.puzzle
            for user_id in duel.user_ids
            for spoiler in await guarded(db, duel.server_id, user_id, now)
        ]
        puzzle_id = await self._series.casual(
            db, stock, duel.server_id, None, off_limits, duel.user_ids
        )
        for user_id in duel.user_ids:
            await games.start(db, puzzle_id, user_id, Mode.DUEL)
        duel = replace(
            duel, status=DuelStatus.ACTIVE, lapses_at=now + LAPSES_AFTER, puzzle_id=puzzle_id
        )
        await duels.save(db, duel)
        return duel


async def _involving(db: Session, duel_id: int, user_id: int) -> Duel:
    duel = await duels.load(db, duel_id)
    if duel is None or user_id not in duel.user_ids:
        raise InputError("That duel is between two other people. `/duel` starts your own.")
    return duel
