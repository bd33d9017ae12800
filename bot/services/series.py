"""Each server's series of days, and publishing puzzles."""

from asyncio import to_thread
from collections.abc import Collection
from random import Random
from zoneinfo import ZoneInfo

from bot.core.calendar import Clock, Day, Schedule
from bot.core.errors import InputError
from bot.core.game import Daily
from bot.core.puzzles import Puzzle, Stock, check_length
from bot.core.settings import DEFAULT_LENGTH, ServerSettings
from bot.core.vocabulary import Vocabulary
from bot.services.vocabularies import Vocabularies
from bot.storage import days, puzzles, servers
from bot.storage.database import Database
from bot.storage.session import Session


def schedule_of(settings: ServerSettings) -> Schedule:
    return Schedule(ZoneInfo(settings.timezone), settings.hour)


async def catch_up(db: Session, server_id: int, now: int) -> Day | None:
    """Stores the days that have passed, and returns today; None before the first puzzle."""
    latest = await days.latest(db, server_id)
    if latest is None or now < latest.ends_at:
        return latest
    passed = list(schedule_of(await servers.settings(db, server_id)).days_after(latest, now))
    await days.save(db, server_id, passed)
    return passed[-1]


async def current_day(database: Database, server_id: int, now: int) -> Day | None:
    """`catch_up` for those who only read. It writes just when a day has passed."""
    async with database.glance() as db:
        latest = await days.latest(db, server_id)
    if latest is None or now < latest.ends_at:
        return latest
    async with database.write() as db:
        return await catch_up(db, server_id, now)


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
        async with self._database.glance() as db:
            if published := await days.current_daily(db, server_id, self._clock()):
                return published
        stock = await self.daily_stock(server_id)
        async with self._database.write() as db:
            now = self._clock()
            if published := await days.current_daily(db, server_id, now):
                return published
            day = await catch_up(db, server_id, now)
            if day is None:
                await servers.ensure(db, server_id)
                day = schedule_of(await servers.settings(db, server_id)).first_day(now)
                await days.save(db, server_id, [day])
            used = await days.used_pairs(db, server_id)
            puzzle = await to_thread(stock.draw_daily, day.date, used, self._rng)
            return await days.publish(db, server_id, day, puzzle, stock.words)

    async def daily_stock(self, server_id: int) -> Stock:
        async with self._database.read() as db:
            length = (await servers.settings(db, server_id)).length
        return await self._vocabularies.use(
            server_id, lambda words: words.playable_stock(length).indexed()
        )

    async def practice_stock(self, server_id: int | None, length: int | None) -> Stock:
        """With no `length`, of the usual one or the nearest that the server's words allow."""
        wanted = DEFAULT_LENGTH if length is None else length
        check_length(wanted)

        def choose(words: Vocabulary) -> Stock:
            stock = words.playable_stock(wanted)
            if length is not None and stock.length != length:
                raise InputError(
                    f"This server's words make no fair puzzle of {length} letters. "
                    f"The nearest length on offer is {stock.length}."
                )
            return stock.indexed()

        return await self._vocabularies.use(server_id, choose)

    async def casual(
        self,
        db: Session,
        stock: Stock,
        server_id: int | None,
        par: int | None,
        guarded: Collection[Puzzle],
        user_ids: Collection[int],
    ) -> int:
        """Stores a puzzle for practice or a duel, and returns its ID."""
        seen = {pair for user_id in user_ids for pair in await puzzles.seen_by(db, user_id)}
        puzzle = await to_thread(stock.draw_casual, par, guarded, seen, self._rng)
        return await puzzles.store(db, puzzle, stock.words, server_id)
