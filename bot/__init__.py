"""Word ladders: the public API. Everything else under `bot` is internal."""

from bot.core.errors import LengthMismatchError, UnknownWordError, WordListError
from bot.core.solver import Solution
from bot.library import WordIndex, find_shortest_ladder

__all__ = [
    "LengthMismatchError",
    "Solution",
    "UnknownWordError",
    "WordIndex",
    "WordListError",
    "find_shortest_ladder",
]
