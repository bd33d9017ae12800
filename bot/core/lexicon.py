"""A word list with its neighbor index, built one word length at a time, on first use."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Self

from bot.core.links import Links, link_by_change, link_by_drop
from bot.core.words import normalize

# A word's level says how familiar it is, on SCOWL's scale: 10 is "the", 80 is crossword fare.
COMMONEST_LEVEL = 10
FAMILIAR_LEVEL = 20
EVERYDAY_LEVEL = 35

# One rare word outweighs any difference between everyday ones.
RARE_WORD_COST = 1_000_000


class Lexicon:
    """`quiet` words count only when someone types them, `blocked` ones are never even echoed,
    and `not_ends` never start or end a puzzle.
    """

    def __init__(
        self,
        load_levels: Callable[[int], Mapping[str, int]],
        lengths: Iterable[int],
        quiet: frozenset[str] = frozenset(),
        blocked: frozenset[str] = frozenset(),
        not_ends: frozenset[str] = frozenset(),
    ) -> None:
        self.lengths = sorted(lengths)
        self.quiet = quiet
        self.blocked = blocked
        self.not_ends = not_ends
        self._load_levels = cache(load_levels)
        self._changes = cache(lambda length: link_by_change(self.levels(length)))
        self._drops = cache(
            lambda length: link_by_drop(self.levels(length), self.levels(length - 1))
        )

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        """A list with no levels, in which every word is familiar."""
        by_length: dict[int, dict[str, int]] = defaultdict(dict)
        for word in filter(None, map(normalize, words)):
            by_length[len(word)][word] = COMMONEST_LEVEL
        return cls(by_length.__getitem__, by_length)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self.levels(len(word))

    def levels(self, length: int) -> Mapping[str, int]:
        """The words of one length, each with its level."""
        return self._load_levels(length) if length in self.lengths else {}

    def level(self, word: str) -> int:
        return self._load_levels(len(word))[word]

    def is_everyday(self, word: str) -> bool:
        return self.level(word) <= EVERYDAY_LEVEL

    def cost(self, word: str) -> int:
        """Among equally short ladders, the best has the lowest total."""
        level = self.level(word)
        return level if level <= EVERYDAY_LEVEL else level + RARE_WORD_COST

    def links(self, length: int) -> Links:
        """The neighbors of each word of one length, quiet ones included."""
        return self._changes(length)

    def edit_neighbors(self, word: str) -> tuple[str, ...]:
        """The words reached by changing, dropping or adding one letter."""
        length = len(word)
        return (
            self._changes(length)[word]
            + self._drops(length).get(word, ())
            + self._drops(length + 1).get(word, ())
        )
