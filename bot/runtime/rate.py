"""Counting events against a limit."""

from collections.abc import Hashable
from dataclasses import dataclass

from cachetools import TTLCache

_KEYS_REMEMBERED = 10_000


@dataclass(slots=True)
class _Window:
    spent: int = 0


class RateLimit:
    """Allows `most` for each key, in a window of `seconds` that begins with its first."""

    def __init__(self, most: int, seconds: float) -> None:
        self._most = most
        self._windows: TTLCache[Hashable, _Window] = TTLCache(_KEYS_REMEMBERED, seconds)

    def is_spent(self, key: Hashable = None) -> bool:
        return self._windows.get(key, _Window()).spent >= self._most

    def spend(self, key: Hashable = None) -> None:
        self._windows.setdefault(key, _Window()).spent += 1

    def refund(self, key: Hashable = None) -> None:
        if window := self._windows.get(key):
            window.spent = max(0, window.spent - 1)
