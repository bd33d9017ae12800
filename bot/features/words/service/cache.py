"""The word lists that a process keeps in memory, up to a limit."""

import threading
from collections.abc import Hashable
from typing import Any, Protocol

from cachetools import LRUCache

from bot.engine.limits import MEGABYTE

MEMORY = 64 * MEGABYTE
WORKER_MEMORY = 512 * MEGABYTE  # It holds two of the largest lists that can be uploaded.


class HasFootprint(Protocol):
    @property
    def footprint(self) -> int: ...


class WordCache:
    """Drops the least recently used lists first. One that is larger than the cache fills it.

    A list's size counts only what has been indexed so far.
    """

    def __init__(self, memory: int) -> None:
        self._kept: LRUCache[Hashable, HasFootprint] = LRUCache(
            memory, getsizeof=lambda words: min(words.footprint, memory)
        )
        self._lock = threading.Lock()  # Transactions use it too, from the database's threads.

    @property
    def footprint(self) -> float:
        return self._kept.currsize

    def get(self, key: Hashable) -> Any:
        with self._lock:
            return self._kept.get(key)

    def put(self, key: Hashable, words: HasFootprint) -> None:
        """Caches a list. Call it after each use too, so that any new index counts in its size."""
        with self._lock:
            self._kept[key] = words

    def drop(self, key: Hashable) -> None:
        with self._lock:
            self._kept.pop(key, None)
