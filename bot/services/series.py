"""Drawing and publishing puzzles."""

from collections.abc import Callable, Collection
from random import Random
from typing import TypeVar

from bot.core.game import Daily
from bot.core.vocabulary import Vocabulary
from bot.db.database import Database
from bot.db.session import Session
from bot.engine.puzzles import DEFAULT_LENGTH, LENGTHS, PuzzlePool
from bot.errors import InputError
from bot.runtime.clock import Clock
from bot.services.days import catch_up, schedule_of
from bot.services.spoilers import guarded
from bot.services.vocabularies import Vocabularies
from bot.storage import days, puzzles, servers

T = TypeVar("T")


class Series:
    """A stock can take seconds to find, so it is fetched before the transaction that draws."""

    def __init__(
        self, database: Database, vocabularies: Vocabularies, clock: Clock, rng: Random
    ) -> None:
        self._database = database
        self._vocabularies = vocabularies
        self._clock = clock
        self._rng = rng

    async def today(self, server_id: int) -> Daily:
        """Today's puzzle, drawn by whoever asks first."""
        published = await self._database.read(
            lambda db: days.current_daily(db, server_id, self._clock())
        )
        if published:
            return published
        stock = await self.daily_stock(server_id)
        return await self._database.write(lambda db: self._publish(db, server_id, stock))

    async def write_with_today(self, server_id: int, work: Callable[[Session, Daily, int], T]) -> T:
        """A transaction that is given today's puzzle, and the time."""

        def if_published(db: Session) -> T | None:
            now = self._clock()
            today = days.current_daily(db, server_id, now)
            return work(db, today, now) if today else None

        if (outcome := await self._database.write(if_published)) is not None:
            return outcome
        stock = await self.daily_stock(server_id)
        return await self._database.write(
            lambda db: work(db, self._publish(db, server_id, stock), self._clock())
        )

    async def daily_stock(self, server_id: int) -> PuzzlePool:
        settings = await self._database.read(lambda db: servers.settings(db, server_id))
        return await self._vocabularies.use(
            server_id, lambda words: words.playable_stock(settings.length).indexed()
        )

    async def practice_stock(self, server_id: int | None, length: int | None) -> PuzzlePool:
        """With no `length`, of the usual one or the nearest that the server's words allow."""
        wanted = DEFAULT_LENGTH if length is None else length
        if wanted not in LENGTHS:
            raise InputError(f"Puzzles have {LENGTHS[0]} to {LENGTHS[-1]} letters.")

        def choose(words: Vocabulary) -> PuzzlePool:
            stock = words.playable_stock(wanted)
            if length is not None and stock.length != length:
                raise InputError(
                    f"This server's words make no fair puzzle of {length} letters. "
                    f"The nearest length on offer is {stock.length}."
                )
            return stock.indexed()

        return await self._vocabularies.use(server_id, choose)

    def casual(
        self,
        db: Session,
        stock: PuzzlePool,
        server_id: int | None,
        par: int | None,
        user_ids: Collection[int],
        now: int,
    ) -> int:
        """Stores a puzzle for practice or a duel, and returns its ID."""
        off_limits = [
            each.puzzle for user in user_ids for each in guarded(db, server_id, user, now)
        ]
        seen = {pair for user in user_ids for pair in puzzles.seen_by(db, user)}
        puzzle = stock.draw_casual(par, off_limits, seen, self._rng)
        if puzzle is None:
            raise InputError("Every puzzle in this server's words is too close to an open one.")
        return puzzles.store(db, puzzle, stock.words, server_id)

    def _publish(self, db: Session, server_id: int, stock: PuzzlePool) -> Daily:
        now = self._clock()
        if published := days.current_daily(db, server_id, now):
            return published
        day = catch_up(db, server_id, now)
        if day is None:
            servers.ensure(db, server_id)
            day = schedule_of(servers.settings(db, server_id)).first_day(now)
            days.save(db, server_id, [day])
        puzzle = stock.draw_daily(day.date, days.used_pairs(db, server_id), self._rng)
        return days.publish(db, server_id, day, puzzle, stock.words)
