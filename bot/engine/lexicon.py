"""A word list with its neighbor index, built one word length at a time, on first use."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain, filterfalse
from typing import NamedTuple, Self

from bot.engine.familiarity import COMMONEST_LEVEL, EVERYDAY_LEVEL, Levels
from bot.engine.graph import Graph, Links
from bot.engine.limits import LOCAL, Limits
from bot.engine.words import ENGLISH, normalize, with_a_letter_dropped

# One rare word outweighs any difference between everyday ones.
RARE_WORD_COST = 1_000_000

# CPython's sizes, rounded up: a string with its dict entry, a tuple with its entry, a pointer.
_WORD_BYTES, _NEIGHBORS_BYTES, _NEIGHBOR_BYTES = 150, 100, 8
_LAST_CHARACTER = "\U0010ffff"


class Index(NamedTuple):
    """`links` omits quiet words. `with_quiet` has the full neighbors of the words next to one."""

    links: Links
    with_quiet: Links


class Theme(NamedTuple):
    """A pair whose ends mean something together, and what to call it."""

    start: str
    end: str
    title: str


class Lexicon:
    """A list of words, each with its level of familiarity.

    - `quiet` words count only when someone types them, and `blocked` ones are never shown.
    - `not_ends` never start or end a puzzle.
    - `pars` are the daily's pars at each length, where they differ from those for English.
    - `examples` are the pairs that the help shows.
    - `themes` are the pairs for themed days.
    - `letters` and `find_prefixed` answer `alphabet` and `starting_with` without loading words.
    - `footprint` is the memory taken so far, in bytes.
    """

    def __init__(
        self,
        load_levels: Callable[[int], Levels],
        lengths: Iterable[int],
        quiet: frozenset[str] = frozenset(),
        blocked: frozenset[str] = frozenset(),
        not_ends: frozenset[str] = frozenset(),
        limits: Limits = LOCAL,
        letters: Callable[[], Iterable[str]] | None = None,
        language: str = ENGLISH,
        pars: Mapping[int, tuple[int, ...]] | None = None,
        examples: Iterable[tuple[str, str]] = (),
        find_prefixed: Callable[[str, int], Levels] | None = None,
        themes: Sequence[Theme] = (),
    ) -> None:
        self.themes = themes
        self.examples = [*examples]
        self.language = language
        self.pars = pars or {}
        self.lengths = sorted(lengths)
        self.quiet = quiet
        self.blocked = blocked
        self.not_ends = not_ends
        self.limits = limits
        self.footprint = 0
        self._load_levels = load_levels
        self._letters = letters
        self._find_prefixed = find_prefixed
        self._levels: dict[int, Levels] = {}
        self._in_order: dict[int, list[str]] = {}
        self._indexes: dict[int, Index] = {}
        self._additions: dict[int, Links] = {}

    @classmethod
    def of(cls, words: Iterable[str]) -> Self:
        """Builds a lexicon with no levels, in which every word is familiar."""
        return cls.ranked(dict.fromkeys(filter(None, map(normalize, words)), COMMONEST_LEVEL))

    @classmethod
    def ranked(
        cls, levels: Levels, not_ends: frozenset[str] = frozenset(), language: str = ENGLISH
    ) -> Self:
        """Builds a lexicon from words that are already normalized, each with its level."""
        groups = by_length(levels)
        return cls(groups.__getitem__, groups, not_ends=not_ends, language=language)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self.levels(len(word))

    @cached_property
    def alphabet(self) -> Set[str]:
        if self._letters:
            return {*self._letters()}
        return {*"".join(chain.from_iterable(map(self.levels, self.lengths)))}

    def levels(self, length: int) -> Levels:
        """The words of one length, each with its level."""
        if length not in self._levels:
            if length not in self.lengths:
                return {}
            self._levels[length] = levels = self._load_levels(length)
            self.footprint += len(levels) * _WORD_BYTES
        return self._levels[length]

    def starting_with(self, prefix: str, length: int) -> Levels:
        """The words of one length that begin so, alphabetically, each with its level."""
        if self._find_prefixed and length in self.lengths and length not in self._levels:
            return self._find_prefixed(prefix, length)
        levels = self.levels(length)
        if levels and length not in self._in_order:
            self._in_order[length] = sorted(levels)
            self.footprint += len(levels) * _NEIGHBOR_BYTES
        words = self._in_order.get(length, [])
        found = words[bisect_left(words, prefix) : bisect_left(words, prefix + _LAST_CHARACTER)]
        return {word: levels[word] for word in found}

    def level(self, word: str) -> float:
        return self.levels(len(word))[word]

    def is_everyday(self, word: str) -> bool:
        return self.level(word) <= EVERYDAY_LEVEL

    def cost(self, word: str) -> float:
        """Scores a word's rarity. Of equally short ladders, the best has the lowest total."""
        level = self.level(word)
        return level if level <= EVERYDAY_LEVEL else level + RARE_WORD_COST

    def links(self, length: int) -> Links:
        """The neighbors of each word of one length, except the quiet ones."""
        return self._index(length).links if length in self.lengths else {}

    def graph(self, length: int, typed: Set[str], edits: bool = False) -> Graph:
        """Returns the graph without the quiet words not in `typed`. `edits` adds every length."""
        if not edits and self.quiet.isdisjoint(typed):
            return Graph(self.links(length).__getitem__)
        neighbors = self._edit_neighbors if edits else self._all_neighbors
        return Graph(neighbors).without(self.quiet - typed)

    def _all_neighbors(self, word: str) -> tuple[str, ...]:
        links, with_quiet = self._index(len(word))
        return with_quiet.get(word) or links[word]

    def _edit_neighbors(self, word: str) -> tuple[str, ...]:
        shorter = filter(self.levels(len(word) - 1).__contains__, with_a_letter_dropped(word))
        return (*self._all_neighbors(word), *shorter, *self._longer(len(word)).get(word, ()))

    def _index(self, length: int) -> Index:
        if length not in self._indexes:
            from bot.engine.links import link_by_change  # So that `import bot` needs no numpy.

            links = self._add_to_footprint(link_by_change(self.levels(length), self.limits))
            with_quiet = {other: links[other] for w in self.quiet for other in links.get(w, ())}
            for word, others in with_quiet.items():
                links[word] = tuple(filterfalse(self.quiet.__contains__, others))
            self._indexes[length] = Index(links, self._add_to_footprint(with_quiet))
        return self._indexes[length]

    def _longer(self, length: int) -> Links:
        """What each word of this length becomes when a letter is added."""
        if length not in self._additions:
            shorter, links = self.levels(length), defaultdict(list)
            for word in self.levels(length + 1):
                for dropped in filter(shorter.__contains__, with_a_letter_dropped(word)):
                    links[dropped].append(word)
            # Keyed by the list's own strings, so that the ones cut above can be freed.
            found = {word: tuple(links[word]) for word in shorter if word in links}
            self._additions[length] = self._add_to_footprint(found)
        return self._additions[length]

    def _add_to_footprint(self, links: Links) -> Links:
        neighbors = sum(map(len, links.values()))
        self.footprint += len(links) * _NEIGHBORS_BYTES + neighbors * _NEIGHBOR_BYTES
        return links


def by_length(levels: Levels) -> dict[int, dict[str, float]]:
    groups: dict[int, dict[str, float]] = defaultdict(dict)
    for word, level in levels.items():
        groups[len(word)][word] = level
    return dict(groups)
