"""Each server's words, and where work on them is done.

The built-in words, with at most a few rulings, are used in this process. Any other list lives in
the workers, since a dense one can make even a plain search costly.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar
from uuid import uuid4

from cachetools import LRUCache

from bot.db.errors import StorageError
from bot.db.session import Session, Work
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles.pool import LENGTHS
from bot.engine.tokens import spelled_for
from bot.features.words import store
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.vocabulary import Packed, RuledVocabulary, Vocabulary
from bot.features.words.service.cache import WordCache
from bot.features.words.service.in_worker import on_vocabulary, vocabulary_of
from bot.runtime.context import Runtime
from bot.runtime.refresher import Refresher
from bot.runtime.stored_data import SERVER_DELETED

T = TypeVar("T")

# Seconds of CPU. They leave room for the largest list on a slow machine.
SECONDS_TO_INDEX = 20
SECONDS_TO_FIND_PUZZLES = 60
RULINGS_REMEMBERED = 50_000
WORDS_CHANGED = "words changed"

# The key of a server's list, if it has uploaded one, and its rulings.
_OwnWords = tuple[str | None, Rulings]


class Vocabularies:
    def __init__(self, runtime: Runtime, built_in: Lexicon, cache: WordCache) -> None:
        self.built_in = vocabulary_of(built_in)
        self._database = runtime.database
        self._workers = runtime.workers
        self._cache = cache
        self._with_own_words: set[int] = set()
        self._last_read: LRUCache[int, _OwnWords] = LRUCache(
            RULINGS_REMEMBERED, getsizeof=lambda words: 1 + len(words[1])
        )
        # Until the change has been read, the server is taken to have words of its own.
        runtime.database.listen(
            WORDS_CHANGED, lambda server_id: self._with_own_words.add(server_id)
        )
        runtime.database.listen(SERVER_DELETED, self._forget)
        Refresher(runtime.database, self._find_own_words, WORDS_CHANGED)

    async def warm_up(self) -> None:
        """Indexes the most used lengths, so that the first request does not wait."""
        for length in LENGTHS:
            await asyncio.to_thread(lambda n: self.built_in.pool(n).indexed(), length)
        await self._find_own_words(None)

    def is_built_in(self, server_id: int | None) -> bool:
        return server_id not in self._with_own_words

    async def use(
        self,
        server_id: int | None,
        work: Callable[[Vocabulary], T],
        is_costly: bool = False,
        seconds: float | None = None,
    ) -> T:
        """Runs `work` on a server's words, or with no server on the built-in ones.

        It may run in a worker, so it must be picklable. Costly work always does.
        """
        list_key, rulings = await self._words_of(server_id)
        if list_key or is_costly or not rulings.are_few:
            fetch = partial(self._database.read, lambda db: store.packed(db, server_id or 0))
            in_worker = partial(on_vocabulary, list_key, rulings, work)
            if list_key:
                seconds = seconds or SECONDS_TO_INDEX
            return await self._workers.run(server_id, in_worker, fetch, seconds)
        if not rulings:
            return await asyncio.to_thread(work, self.built_in)
        vocabulary = self._cache.get(server_id)
        if vocabulary is None or vocabulary.rulings != rulings:
            vocabulary = RuledVocabulary(self.built_in, rulings)
        try:
            return await asyncio.to_thread(work, vocabulary)
        finally:
            self._cache.put(server_id, vocabulary)

    async def spelled(self, server_id: int | None, words: Sequence[str]) -> list[str]:
        """Returns typed words in the letters of the server's list."""
        if all(map(str.isascii, words)):
            return [*words]
        return await self.use(server_id, partial(_spelled, words))

    async def try_list(
        self, server_id: int, packed: Packed, rulings: Rulings, work: Callable[[Vocabulary], T]
    ) -> tuple[str, T]:
        """Runs `work` on a list that is not stored yet. Also returns the key to store it by."""
        key = uuid4().hex
        in_worker = partial(on_vocabulary, key, rulings, work, packed)
        return key, await self._workers.run(server_id, in_worker, seconds=SECONDS_TO_FIND_PUZZLES)

    async def change(self, server_id: int, work: Work[T]) -> T:
        """Runs a transaction that changes a server's words."""

        def write(db: Session) -> T:
            db.notify(WORDS_CHANGED, server_id)
            return work(db)

        return await self._database.write(write, server_id)

    async def _words_of(self, server_id: int | None) -> _OwnWords:
        if server_id is None or self.is_built_in(server_id):
            return None, Rulings()
        try:
            words = self._last_read[server_id] = await self._database.read(
                lambda db: (store.list_key(db, server_id), store.rulings(db, server_id))
            )
        except StorageError:  # The solver goes on with the words that it last saw.
            if server_id not in self._last_read:
                raise
            return self._last_read[server_id]
        return words

    async def _find_own_words(self, server_id: int | None) -> None:
        if server_id is None:
            found = await self._database.read(store.servers_with_own_words)
            self._with_own_words |= found  # A server too many costs only a read.
        elif await self._database.read(lambda db: store.has_own_words(db, server_id)):
            self._with_own_words.add(server_id)
        else:
            self._forget(server_id)

    def _forget(self, server_id: int) -> None:
        self._cache.drop(server_id)
        self._with_own_words.discard(server_id)
        self._last_read.pop(server_id, None)


def _spelled(words: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    return [spelled_for(vocabulary.lexicon, word) for word in words]
