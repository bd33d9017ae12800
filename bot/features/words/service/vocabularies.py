"""Each server's words, and where work on them is done.

The built-in words, with at most a few rulings, are used in this process. Any other list lives in
the workers, since a dense one can make even a plain search costly.
"""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar
from uuid import uuid4

from bot.db.session import Session, Work
from bot.engine.lexicon import Lexicon
from bot.engine.puzzles import LENGTHS
from bot.engine.tokens import spelled_for
from bot.features.words import store
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.vocabulary import Packed, RuledVocabulary, Vocabulary
from bot.features.words.service.cache import WordCache
from bot.features.words.service.in_worker import on_vocabulary, vocabulary_of
from bot.runtime.context import Runtime
from bot.runtime.stored_data import SERVER_DELETED

T = TypeVar("T")

# Seconds of CPU. They leave room for the largest list on a slow machine.
SECONDS_TO_INDEX = 20
SECONDS_TO_FIND_PUZZLES = 60


class Vocabularies:
    def __init__(self, runtime: Runtime, built_in: Lexicon, cache: WordCache) -> None:
        self.built_in = vocabulary_of(built_in)
        self._database = runtime.database
        self._workers = runtime.workers
        self._cache = cache
        self._with_own_words: set[int] = set()
        # The workers know each uploaded list by a key, which a new upload replaces.
        self._list_keys: dict[int, str] = {}
        runtime.database.listen(SERVER_DELETED, self._forget)

    async def warm_up(self) -> None:
        """Indexes the most used lengths, so that the first request does not wait."""
        for length in LENGTHS:
            await asyncio.to_thread(lambda n: self.built_in.pool(n).indexed(), length)
        self._with_own_words = await self._database.read(store.servers_with_own_words)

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
        """Runs `work` on a list that is not stored yet. Also returns its key, for `change`."""
        key = uuid4().hex
        in_worker = partial(on_vocabulary, key, rulings, work, packed)
        return key, await self._workers.run(server_id, in_worker, seconds=SECONDS_TO_FIND_PUZZLES)

    async def change(self, server_id: int, work: Work[T], list_key: str | None = None) -> T:
        """Runs a transaction that changes a server's words. `list_key` is that of a new list."""

        def write(db: Session) -> tuple[T, bool]:
            return work(db), store.has_own_words(db, server_id)

        try:
            outcome, has_own_words = await self._database.write(write)
        except asyncio.CancelledError:  # It may have been committed all the same.
            self._forget(server_id)
            self._with_own_words.add(server_id)
            raise
        if has_own_words:
            self._with_own_words.add(server_id)
        else:
            self._forget(server_id)
        if list_key:
            self._list_keys[server_id] = list_key
        return outcome

    async def _words_of(self, server_id: int | None) -> tuple[str | None, Rulings]:
        if server_id is None or self.is_built_in(server_id):
            return None, Rulings()
        own_list, rulings = await self._database.read(
            lambda db: (store.info(db, server_id), store.rulings(db, server_id))
        )
        return self._list_keys.setdefault(server_id, uuid4().hex) if own_list else None, rulings

    def _forget(self, server_id: int) -> None:
        self._cache.drop(server_id)
        self._with_own_words.discard(server_id)
        self._list_keys.pop(server_id, None)


def _spelled(words: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    return [spelled_for(vocabulary.lexicon, word) for word in words]
