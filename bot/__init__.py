"""Word ladders: the public API. Everything else under `bot` is internal."""

from bot.errors import LengthMismatchError, UnknownWordError, WordListError
from bot.library import Solution, WordIndex, find_shortest_ladder

__all__ = [
    "LengthMismatchError",
    "Solution",
    "UnknownWordError",
    "WordIndex",
    "WordListError",
    "find_shortest_ladder",
]
