"""The word lists that are kept in memory, up to a limit."""

import asyncio
import threading
from typing import cast
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.engine.lexicon import Lexicon
from bot.engine.limits import MEGABYTE
from bot.features.words.rules.vocabulary import Vocabulary

MEMORY = 256 * MEGABYTE

Key = int | str  # A server's ID, or a snapshot's digest.
Cached = Vocabulary | Lexicon


class WordCache:
    """Drops the least recently used lists first. One that is larger than the cache fills it."""

    def __init__(self) -> None:
        self._kept: LRUCache[Key, Cached] = LRUCache(
            MEMORY, getsizeof=lambda words: min(words.footprint, MEMORY)
        )
        self._lock = threading.Lock()  # Transactions use it too, from the database's threads.
        self._list_locks: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()

    @property
    def footprint(self) -> float:
        return self._kept.currsize

    def vocabulary(self, server_id: int) -> Vocabulary | None:
        with self._lock:
            return cast(Vocabulary | None, self._kept.get(server_id))

    def snapshot(self, digest: str) -> Lexicon | None:
        with self._lock:
            return cast(Lexicon | None, self._kept.get(digest))

    def put(self, key: Key, words: Cached) -> None:
        """Caches a list. Call it after each use too, so that any new index counts in its size."""
        with self._lock:
            self._kept[key] = words

    def drop(self, key: Key) -> None:
        with self._lock:
            self._kept.pop(key, None)

    def lock_for(self, key: Key) -> asyncio.Lock:
        """Returns the lock to hold while loading or searching a list, so it uses one thread."""
        return self._list_locks.setdefault(key, asyncio.Lock())
