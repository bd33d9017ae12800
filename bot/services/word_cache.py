"""The word lists that are kept in memory, up to a limit."""

import asyncio
import threading
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.core.vocabulary import Vocabulary
from bot.engine.limits import MEGABYTE

MEMORY = 256 * MEGABYTE

Key = int | str  # A server's ID, or a snapshot's digest.


class WordCache:
    """The least recently used go first. One that outweighs all the room has it alone."""

    def __init__(self) -> None:
        self._kept: LRUCache[Key, Vocabulary] = LRUCache(
            MEMORY, getsizeof=lambda vocabulary: min(vocabulary.footprint, MEMORY)
        )
        self._lock = threading.Lock()  # Transactions use it too, from the database's threads.
        self._turns: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()

    @property
    def footprint(self) -> float:
        return self._kept.currsize

    def get(self, key: Key) -> Vocabulary | None:
        with self._lock:
            return self._kept.get(key)

    def put(self, key: Key, vocabulary: Vocabulary) -> None:
        """Also after each use, to weigh it again with what has been indexed."""
        with self._lock:
            self._kept[key] = vocabulary

    def drop(self, key: Key) -> None:
        with self._lock:
            self._kept.pop(key, None)

    def turn(self, key: Key) -> asyncio.Lock:
        """Held while a list is loaded and searched, so that it takes one thread at the most."""
        return self._turns.setdefault(key, asyncio.Lock())
