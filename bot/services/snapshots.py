"""The words that each puzzle accepts, as they were when it was published."""

from asyncio import to_thread
from collections.abc import Callable
from random import SystemRandom
from typing import TypeVar

from bot.core.vocabulary import Vocabulary
from bot.db.database import Database
from bot.db.session import Session
from bot.engine.lexicon import Lexicon
from bot.engine.snapshot import load_snapshot
from bot.services.word_cache import WordCache
from bot.storage import puzzles

T = TypeVar("T")


class Snapshots:
    def __init__(self, database: Database, cache: WordCache) -> None:
        self._database = database
        self._cache = cache

    def words(self, db: Session, digest: str) -> Lexicon:
        """For looking a word up, inside a transaction. A search belongs in `use`."""
        if (found := self._cache.get(digest)) is None:
            self._cache.put(digest, found := _thawed(puzzles.word_set(db, digest)))
        return found.lexicon

    async def use(self, digest: str, work: Callable[[Lexicon], T]) -> T:
        async with self._cache.turn(digest):
            if (found := self._cache.get(digest)) is None:
                text = await self._database.read(lambda db: puzzles.word_set(db, digest))
                found = await to_thread(_thawed, text)
            try:
                return await to_thread(work, found.lexicon)
            finally:
                self._cache.put(digest, found)


def _thawed(text: str) -> Vocabulary:
    lexicon = load_snapshot(text)
    lexicon.levels(lexicon.lengths[0])  # So that its footprint counts them.
    return Vocabulary(lexicon, SystemRandom())
