"""The word lists in memory: each server's, and the snapshots that puzzles point at.

Indexing and searching are done in threads, and never while the database is held, so a large or
dense list holds up only other large lists.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, nullcontext
from functools import cache
from random import SystemRandom
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.core.lexicon import Lexicon
from bot.core.limits import MEGABYTE
from bot.core.puzzles import LENGTHS
from bot.core.snapshot import thaw
from bot.core.vocabulary import Vocabulary
from bot.storage import puzzles, word_lists
from bot.storage.database import Database
from bot.storage.session import Session

T = TypeVar("T")

MEMORY = 256 * MEGABYTE
LARGE_LISTS_AT_ONCE = 2  # Leaves threads for everyone else.


@cache
def vocabulary_of(built_in: Lexicon) -> Vocabulary:
    """One per process, like the lexicon itself."""
    return Vocabulary(built_in, SystemRandom())


class Vocabularies:
    def __init__(self, database: Database, built_in: Lexicon) -> None:
        self.built_in = vocabulary_of(built_in)
        self._database = database
        # By server ID, or by a snapshot's digest. One that outweighs all the room has it alone.
        self.cache: LRUCache[int | str, Vocabulary] = LRUCache(
            MEMORY, getsizeof=lambda vocabulary: min(vocabulary.footprint, MEMORY)
        )
        self._turns: WeakValueDictionary[int | str, asyncio.Lock] = WeakValueDictionary()
        self._threads = asyncio.Semaphore(LARGE_LISTS_AT_ONCE)
        self._with_own_words: set[int] = set()

    async def warm_up(self) -> None:
        """Indexes the lengths that most people use, so that the first of them does not wait."""
        for length in LENGTHS:
            await asyncio.to_thread(lambda n: self.built_in.stock(n).indexed(), length)
        async with self._database.read() as db:
            self._with_own_words = await word_lists.servers_with_own_words(db)

    async def use(self, server_id: int | None, work: Callable[[Vocabulary], T]) -> T:
        """Runs `work` on a server's words, or with no server on the built-in ones."""
        if server_id is None or server_id not in self._with_own_words:
            return await asyncio.to_thread(work, self.built_in)
        async with self._turn(server_id):
            vocabulary = self.cache.get(server_id) or await self._load(server_id)
            try:
                return await self.try_out(vocabulary, work)
            finally:
                self.cache[server_id] = vocabulary  # Weighs it again, with what `work` indexed.

    async def try_out(self, vocabulary: Vocabulary, work: Callable[[Vocabulary], T]) -> T:
        async with self._threads if vocabulary.is_large else nullcontext():
            return await asyncio.to_thread(work, vocabulary)

    @asynccontextmanager
    async def changing(
        self, server_id: int, ready: Vocabulary | None = None
    ) -> AsyncIterator[Session]:
        """A transaction that changes a server's words, after which nobody gets the old ones.

        `ready` is what they will then be, if that has been worked out already.
        """
        async with self._turn(server_id):
            async with self._database.write() as db:
                yield db
                # Before the commit, in case this task is cancelled while waiting for it.
                self.cache.pop(server_id, None)
                self._with_own_words.add(server_id)
            if ready:
                self.cache[server_id] = ready

    async def snapshot(self, db: Session, digest: str) -> Lexicon:
        """The words as they were when a puzzle was published. Good for looking one up."""
        if (found := self.cache.get(digest)) is None:
            text = await puzzles.word_set(db, digest)
            found = await asyncio.to_thread(self._thawed, text)
            self.cache[digest] = found
        return found.lexicon

    async def use_snapshot(self, digest: str, work: Callable[[Lexicon], T]) -> T:
        async with self._turn(digest):
            if (found := self.cache.get(digest)) is None:
                async with self._database.read() as db:
                    text = await puzzles.word_set(db, digest)
                found = await asyncio.to_thread(self._thawed, text)
            try:
                return await asyncio.to_thread(work, found.lexicon)
            finally:
                self.cache[digest] = found

    def _thawed(self, text: str) -> Vocabulary:
        lexicon = thaw(text)
        lexicon.levels(lexicon.lengths[0])  # So that its footprint counts them.
        return Vocabulary(lexicon, SystemRandom())

    async def _load(self, server_id: int) -> Vocabulary:
        async with self._database.read() as db:
            stored = await word_lists.packed(db, server_id), await word_lists.rulings(db, server_id)
        return await asyncio.to_thread(self.built_in.for_server, *stored)

    def _turn(self, key: int | str) -> asyncio.Lock:
        return self._turns.setdefault(key, asyncio.Lock())
