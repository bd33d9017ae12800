"""Each server's words.

Indexing and searching are done in threads, and never while the database is held, so a large or
dense list holds up only other large lists.
"""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from functools import cache, partial
from random import SystemRandom
from typing import TypeVar

from bot.db.database import Database
from bot.db.session import Work
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles import LENGTHS
from bot.features.words import store
from bot.features.words.rules.vocabulary import Vocabulary
from bot.features.words.service.cache import WordCache
from bot.runtime.stored_data import SERVER_DELETED

T = TypeVar("T")

LARGE_LISTS_AT_ONCE = 2  # Leaves threads for everyone else.


@cache
def vocabulary_of(built_in: Lexicon) -> Vocabulary:
    """Returns the built-in vocabulary. There is one per process, like the lexicon itself."""
    return Vocabulary(built_in, SystemRandom())


class Vocabularies:
    def __init__(self, database: Database, built_in: Lexicon, cache: WordCache) -> None:
        self.built_in = vocabulary_of(built_in)
        self._database = database
        self._cache = cache
        self._threads = asyncio.Semaphore(LARGE_LISTS_AT_ONCE)
        self._with_own_words: set[int] = set()
        database.listen(SERVER_DELETED, partial(self._forget, has_own_words=False))

    async def warm_up(self) -> None:
        """Indexes the most used lengths, so that the first request does not wait."""
        for length in LENGTHS:
            await asyncio.to_thread(lambda n: self.built_in.pool(n).indexed(), length)
        self._with_own_words = await self._database.read(store.servers_with_own_words)

    def is_built_in(self, server_id: int | None) -> bool:
        return server_id not in self._with_own_words

    async def use(self, server_id: int | None, work: Callable[[Vocabulary], T]) -> T:
        """Runs `work` on a server's words, or with no server on the built-in ones."""
        if server_id is None or self.is_built_in(server_id):
            return await asyncio.to_thread(work, self.built_in)
        async with self._cache.lock_for(server_id):
            vocabulary = self._cache.vocabulary(server_id) or await self._load(server_id)
            try:
                return await self.run_in_thread(vocabulary, work)
            finally:
                self._cache.put(server_id, vocabulary)

    async def run_in_thread(self, vocabulary: Vocabulary, work: Callable[[Vocabulary], T]) -> T:
        async with self._threads if vocabulary.is_large else nullcontext():
            return await asyncio.to_thread(work, vocabulary)

    async def change(self, server_id: int, work: Work[T], ready: Vocabulary | None = None) -> T:
        """Runs a transaction that changes a server's words, and drops the cached ones.

        `ready` is the new vocabulary, if it has been built already.
        """
        async with self._cache.lock_for(server_id):
            try:
                outcome, has_own_words = await self._database.write(
                    lambda db: (work(db), store.has_own_words(db, server_id))
                )
            except asyncio.CancelledError:  # It may have been committed all the same.
                self._forget(server_id, has_own_words=True)
                raise
            self._forget(server_id, has_own_words)
            if ready:
                self._cache.put(server_id, ready)
            return outcome

    def _forget(self, server_id: int, has_own_words: bool) -> None:
        self._cache.drop(server_id)
        if has_own_words:
            self._with_own_words.add(server_id)
        else:
            self._with_own_words.discard(server_id)

    async def _load(self, server_id: int) -> Vocabulary:
        stored = await self._database.read(
            lambda db: (store.packed(db, server_id), store.rulings(db, server_id))
        )
        return await asyncio.to_thread(self.built_in.for_server, *stored)
