"""A word list with its neighbor index, built one word length at a time, on first use."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Self

from bot.core.familiarity import COMMONEST_LEVEL, EVERYDAY_LEVEL, Levels
from bot.core.limits import LOCAL, Limits
from bot.core.words import normalize

Links = dict[str, tuple[str, ...]]

# One rare word outweighs any difference between everyday ones.
RARE_WORD_COST = 1_000_000

# What CPython spends, rounded up: a string and its entry; a tuple and its entry; a pointer.
_WORD_BYTES, _NEIGHBORS_BYTES, _NEIGHBOR_BYTES = 150, 100, 8
_ENTRY_BYTES = 50


class Lexicon:
    """`quiet` words count only when someone types them, `blocked` ones are never even echoed,
    and `not_ends` never start or end a puzzle. `footprint` is the memory taken so far, in bytes.
    """

    def __init__(
        self,
        load_levels: Callable[[int], Levels],
        lengths: Iterable[int],
        quiet: frozenset[str] = frozenset(),
        blocked: frozenset[str] = frozenset(),
        not_ends: frozenset[str] = frozenset(),
        limits: Limits = LOCAL,
    ) -> None:
        self.lengths = sorted(lengths)
        self.quiet = quiet
        self.blocked = blocked
        self.not_ends = not_ends
        self.limits = limits
        self.footprint = 0
        self._load_levels = load_levels
        self._levels: dict[int, Levels] = {}
        self._changes: dict[int, Links] = {}
        self._public: dict[int, Links] = {}
        self._drops: dict[int, Links] = {}

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        """A list with no levels, in which every word is familiar."""
        return cls.ranked(dict.fromkeys(filter(None, map(normalize, words)), COMMONEST_LEVEL))

    @classmethod
    def ranked(cls, levels: Levels) -> Self:
        """Of words that have been normalized."""
        groups = by_length(levels)
        return cls(groups.__getitem__, groups)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self.levels(len(word))

    def levels(self, length: int) -> Levels:
        """The words of one length, each with its level."""
        if length not in self._levels:
            if length not in self.lengths:
                return {}
            self._levels[length] = levels = self._load_levels(length)
            self.footprint += len(levels) * _WORD_BYTES
        return self._levels[length]

    def level(self, word: str) -> float:
        return self.levels(len(word))[word]

    def is_everyday(self, word: str) -> bool:
        return self.level(word) <= EVERYDAY_LEVEL

    def cost(self, word: str) -> float:
        """Among equally short ladders, the best has the lowest total."""
        level = (self._levels.get(len(word)) or self.levels(len(word)))[word]  # Saves two calls.
        return level if level <= EVERYDAY_LEVEL else level + RARE_WORD_COST

    def links(self, length: int) -> Links:
        """The neighbors of each word of one length, quiet ones included."""
        if length not in self._changes:
            from bot.core.links import link_by_change  # So that `import bot` needs no numpy.

            self._changes[length] = self._weighed(link_by_change(self.levels(length), self.limits))
        return self._changes[length]

    def public_links(self, length: int) -> Links:
        """With no link into a quiet word, so that the usual search needs no filter."""
        if length not in self._public:
            if length not in self.lengths:
                return {}
            links = self.links(length)
            beside_quiet = {other for word in self.quiet for other in links.get(word, ())}
            hushed = {w: tuple(o for o in links[w] if o not in self.quiet) for w in beside_quiet}
            self._public[length] = links | self._weighed(hushed) if hushed else links
            self.footprint += len(links) * _ENTRY_BYTES * bool(hushed)
        return self._public[length]

    def edit_neighbors(self, word: str) -> tuple[str, ...]:
        """The words reached by changing, dropping or adding one letter."""
        length = len(word)
        return (
            self.links(length)[word]
            + self._drop_links(length).get(word, ())
            + self._drop_links(length + 1).get(word, ())
        )

    def _drop_links(self, length: int) -> Links:
        if length not in self._drops:
            from bot.core.links import link_by_drop

            links = link_by_drop(self.levels(length), self.levels(length - 1))
            self._drops[length] = self._weighed(links)
        return self._drops[length]

    def _weighed(self, links: Links) -> Links:
        neighbors = sum(map(len, links.values()))
        self.footprint += len(links) * _NEIGHBORS_BYTES + neighbors * _NEIGHBOR_BYTES
        return links


def by_length(levels: Levels) -> dict[int, dict[str, float]]:
    groups: dict[int, dict[str, float]] = defaultdict(dict)
    for word, level in levels.items():
        groups[len(word)][word] = level
    return dict(groups)
