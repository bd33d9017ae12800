"""The words that each puzzle accepts, as they were when it was published."""

from asyncio import to_thread
from collections.abc import Callable
from typing import TypeVar

from bot.db.database import Database
from bot.db.session import Session
from bot.engine.lexicon import Lexicon
from bot.engine.snapshot import load_snapshot
from bot.features.play.store import puzzles
from bot.features.words.service.cache import WordCache

T = TypeVar("T")


class Snapshots:
    def __init__(self, database: Database, cache: WordCache) -> None:
        self._database = database
        self._cache = cache

    def words(self, db: Session, digest: str) -> Lexicon:
        """Returns the snapshot for look-ups inside a transaction. To search it, call `use`."""
        if (lexicon := self._cache.snapshot(digest)) is None:
            self._cache.put(digest, lexicon := _loaded(puzzles.word_set(db, digest)))
        return lexicon

    async def use(self, digest: str, work: Callable[[Lexicon], T]) -> T:
        """Runs `work` on the snapshot, in a thread."""
        async with self._cache.lock_for(digest):
            if (lexicon := self._cache.snapshot(digest)) is None:
                text = await self._database.read(lambda db: puzzles.word_set(db, digest))
                lexicon = await to_thread(_loaded, text)
            try:
                return await to_thread(work, lexicon)
            finally:
                self._cache.put(digest, lexicon)


def _loaded(text: str) -> Lexicon:
    lexicon = load_snapshot(text)
    lexicon.levels(lexicon.lengths[0])  # Load the words now, so that the footprint counts them.
    return lexicon
