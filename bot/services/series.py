"""Publishing puzzles. These steps run inside their callers' transactions."""

from asyncio import to_thread
from collections.abc import Collection
from random import Random
from zoneinfo import ZoneInfo

from bot.core.calendar import Day, Schedule
from bot.core.game import Daily
from bot.core.lexicon import Lexicon
from bot.core.puzzles import LENGTHS, Puzzle, draw_casual, draw_daily, fair_pairs
from bot.core.settings import ServerSettings
from bot.core.snapshot import freeze, thaw
from bot.storage import days, puzzles, servers
from bot.storage.database import Session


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


class Series:
    def __init__(self, lexicon: Lexicon, rng: Random) -> None:
        self._lexicon = lexicon
        self._rng = rng
        self._word_sets: dict[str, Lexicon] = {}

    async def warm_up(self) -> None:
        """Finds the fair pairs now, so that a draw is quick while it holds the database."""
        for length in LENGTHS:
            await to_thread(fair_pairs, self._lexicon, length)
            await to_thread(freeze, self._lexicon, length)

    async def today(self, db: Session, server_id: int, now: int) -> Daily:
        """Today's puzzle, drawn by whoever asks first."""
        day = await catch_up(db, server_id, now)
        if day and (published := await days.daily(db, server_id, day.number)):
            return published
        settings = await servers.settings(db, server_id)
        if day is None:
            day = schedule_of(settings).first_day(now)
            await servers.save(db, settings)
            await days.save(db, server_id, [day])
        used = await days.used_pairs(db, server_id)
        lexicon, length = self._lexicon, settings.length
        puzzle = await to_thread(draw_daily, lexicon, length, day.date, used, self._rng)
        return await days.publish(db, server_id, day, puzzle, freeze(lexicon, length))

    async def casual(
        self,
        db: Session,
        length: int,
        par: int | None,
        guarded: Collection[Puzzle],
        user_ids: Collection[int],
    ) -> int:
        """Stores a puzzle for practice or a duel, and returns its ID."""
        seen = {pair for user_id in user_ids for pair in await puzzles.seen_by(db, user_id)}
        puzzle = await to_thread(draw_casual, self._lexicon, length, par, guarded, seen, self._rng)
        return await puzzles.store(db, puzzle, freeze(self._lexicon, length))

    async def words(self, db: Session, word_set: str) -> Lexicon:
        """The words as they were when a puzzle was published."""
        if word_set not in self._word_sets:
            text = await puzzles.word_set(db, word_set)
            self._word_sets[word_set] = await to_thread(thaw, text)
        return self._word_sets[word_set]
