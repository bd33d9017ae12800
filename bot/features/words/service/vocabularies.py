"""Each server's words, and where work on them is done.

The built-in words, with at most a few rulings, are used in this process. Any other list lives in
the workers, since a dense one can make even a plain search costly.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar
from uuid import uuid4

from cachetools import LRUCache

from bot.db.errors import StorageError
from bot.db.session import Session, Work
from bot.engine.puzzles.pool import LENGTHS
from bot.engine.tokens import may_be_respelled, spelled_for
from bot.engine.words import ENGLISH
from bot.features.words import store
from bot.features.words.rules.rulings import Rulings
from bot.features.words.rules.upload import Upload
from bot.features.words.rules.vocabulary import RuledVocabulary, Vocabulary, WordSource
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


class Vocabularies:
    def __init__(self, runtime: Runtime, languages: Mapping[int, str], cache: WordCache) -> None:
        """`languages` has each server whose language is not English."""
        self._languages = languages
        self._database = runtime.database
        self._workers = runtime.workers
        self._cache = cache
        self._with_own_words: set[int] = set()
        self._last_read: LRUCache[int, WordSource] = LRUCache(
            RULINGS_REMEMBERED, getsizeof=lambda words: 1 + len(words.rulings)
        )
        # Until the change has been read, the server is taken to have words of its own.
        runtime.database.listen(WORDS_CHANGED, self._with_own_words.add)
        runtime.database.listen(SERVER_DELETED, self._forget)
        Refresher(runtime.database, self._find_own_words, WORDS_CHANGED)

    async def warm_up(self) -> None:
        """Indexes the most used lengths, so that the first request does not wait."""
        for language in {ENGLISH, *self._languages.values()}:
            await asyncio.to_thread(_index, language)
        await self._find_own_words(None)

    def is_built_in(self, server_id: int | None) -> bool:
        return server_id not in self._with_own_words

    def server_language(self, server_id: int | None) -> str:
        return self._languages.get(server_id or 0, ENGLISH)

    async def language(self, server_id: int | None) -> str:
        """The language of the server's words, which for an uploaded list may not be its own."""
        source = await self._words_of(server_id)
        return source.list_language or source.language

    async def use_built_in(self, language: str, work: Callable[[Vocabulary], T]) -> T:
        return await asyncio.to_thread(lambda: work(vocabulary_of(language)))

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
        source = _in_its_letters(await self._words_of(server_id))
        language, rulings, list_key, _list_language = source
        if list_key or is_costly or not rulings.are_few:
            fetch = partial(self._database.read, lambda db: store.packed(db, server_id or 0))
            in_worker = partial(on_vocabulary, source, work)
            if list_key:
                seconds = seconds or SECONDS_TO_INDEX
            return await self._workers.run(server_id, in_worker, fetch, seconds)
        if not rulings:
            return await self.use_built_in(language, work)
        vocabulary = self._cache.get(server_id)
        is_current = vocabulary and vocabulary.lexicon.language == language
        if not is_current or vocabulary.rulings != rulings:
            vocabulary = await self.use_built_in(
                language, partial(RuledVocabulary, rulings=rulings)
            )
        try:
            return await asyncio.to_thread(work, vocabulary)
        finally:
            self._cache.put(server_id, vocabulary)

    async def spelled(self, server_id: int | None, words: Sequence[str]) -> list[str]:
        """Returns typed words in the letters of the server's list."""
        if not any(map(may_be_respelled, words)):
            return [*words]
        return await self.use(server_id, partial(_spelled, words))

    async def use_unsaved(
        self, server_id: int, upload: Upload, rulings: Rulings, work: Callable[[Vocabulary], T]
    ) -> tuple[str, T]:
        """Runs `work` on a list that is not stored yet. Also returns the key to store it by."""
        key = uuid4().hex
        source = WordSource(self.server_language(server_id), rulings, key, upload.language)
        in_worker = partial(on_vocabulary, _in_its_letters(source), work, upload.packed)
        return key, await self._workers.run(server_id, in_worker, seconds=SECONDS_TO_FIND_PUZZLES)

    async def change(self, server_id: int, work: Work[T]) -> T:
        """Runs a transaction that changes a server's words."""

        def write(db: Session) -> T:
            db.notify(WORDS_CHANGED, server_id)
            return work(db)

        return await self._database.write(write, server_id)

    async def _words_of(self, server_id: int | None) -> WordSource:
        language = self.server_language(server_id)
        if server_id is None or self.is_built_in(server_id):
            return WordSource(language)
        try:
            words = self._last_read[server_id] = await self._database.read(
                lambda db: WordSource(
                    language, store.rulings(db, server_id), *store.key_and_language(db, server_id)
                )
            )
        except StorageError:  # The solver goes on with the words that it last saw.
            if server_id not in self._last_read:
                raise
            return self._last_read[server_id]
        return words

    async def _find_own_words(self, server_id: int | None) -> None:
        if server_id is None:
            found = await self._database.read(store.servers_with_own_words)
            self._with_own_words |= found  # A stale entry costs only an extra read.
        elif await self._database.read(lambda db: store.has_own_words(db, server_id)):
            self._with_own_words.add(server_id)
        else:
            self._forget(server_id)

    def _forget(self, server_id: int) -> None:
        self._cache.drop(server_id)
        self._with_own_words.discard(server_id)
        self._last_read.pop(server_id, None)


def _in_its_letters(source: WordSource) -> WordSource:
    language = source.list_language or source.language
    return source._replace(rulings=store.respelled(source.rulings, language))


def _index(language: str) -> None:
    vocabulary = vocabulary_of(language)
    for length in LENGTHS:
        vocabulary.pool(length).indexed()


def _spelled(words: Sequence[str], vocabulary: Vocabulary) -> list[str]:
    return [spelled_for(vocabulary.lexicon, word) for word in words]
