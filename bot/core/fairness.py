"""Fair pairs: nobody can beat par, and anybody can reach it with the words they know."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import reduce
from itertools import accumulate, combinations, islice
from operator import or_
from random import Random

from bot.core.familiarity import FAMILIAR_LEVEL
from bot.core.graph import Graph, rings
from bot.core.lexicon import Lexicon
from bot.core.query import Query
from bot.core.spoilers import touches, within_a_step

Pair = tuple[str, str]  # In alphabetical order.
Neighbors = Mapping[str, Collection[str]]

PARS = range(2, 11)

# The work grows with the ends, and this many give more pairs than any server can play.
MOST_ENDS = 1500

# The help and the docs tell people to try these, so they must never be a spoiler.
_EXAMPLES = Query("cold", "warm"), Query("dog", "cat")


class Pool:
    """The pairs of one par. Bit j of `rows[i]` stands for the pair of ends i and j."""

    def __init__(self, ends: Sequence[str], rows: list[int]) -> None:
        self._ends = ends
        self._rows = rows
        self._before = [0, *accumulate(row.bit_count() for row in rows)]

    def __len__(self) -> int:
        return self._before[-1]

    def __iter__(self) -> Iterator[Pair]:
        for end, row in zip(self._ends, self._rows, strict=True):
            yield from ((end, self._ends[other]) for other in _bits(row))

    def shuffled(self, rng: Random) -> Iterator[Pair]:
        """Fisher and Yates's shuffle, done only as far as it is read."""
        moved: dict[int, int] = {}
        for last in reversed(range(len(self))):
            pick = rng.randint(0, last)
            yield self._pair(moved.get(pick, pick))
            moved[pick] = moved.get(last, last)

    def _pair(self, place: int) -> Pair:
        row = bisect_right(self._before, place) - 1
        other = next(islice(_bits(self._rows[row]), place - self._before[row], None))
        return self._ends[row], self._ends[other]


def familiar_words(lexicon: Lexicon, length: int) -> set[str]:
    levels = lexicon.levels(length)
    return {word for word, level in levels.items() if level <= FAMILIAR_LEVEL} - lexicon.quiet


def fair_pairs(lexicon: Lexicon, length: int, rng: Random) -> dict[int, Pool]:
    """By par, the pairs that are equally far apart in all words and in the familiar ones."""
    links, familiar = lexicon.links(length), familiar_words(lexicon, length)
    ends = _ends(Graph(links.__getitem__, familiar.intersection), familiar, lexicon.not_ends, rng)
    distances = _ends_at(links, ends)
    if len(familiar) < len(links):
        familiar_links = {word: familiar.intersection(links[word]) for word in familiar}
        both = zip(distances, _ends_at(familiar_links, ends), strict=True)
        distances = ([a & b for a, b in zip(*rows, strict=True)] for rows in both)
    wanted = _wanted_partners(ends)
    return {
        par: Pool(ends, [row & partners for row, partners in zip(rows, wanted, strict=True)])
        for par, rows in zip(range(1, PARS.stop), distances, strict=False)
        if par in PARS
    }


def _ends(graph: Graph, familiar: set[str], not_ends: frozenset[str], rng: Random) -> list[str]:
    """Those that can have a partner. From a large list, a different sample every time."""
    unseen, usable = set(familiar), set[str]()
    while unseen:
        island = set[str]().union(*rings(graph, unseen.pop()))
        unseen -= island
        if len(island) > PARS[0]:
            usable |= island
    ends = sorted(usable - not_ends - {word for example in _EXAMPLES for word in example.stops})
    return sorted(rng.sample(ends, MOST_ENDS)) if len(ends) > MOST_ENDS else ends


def _wanted_partners(ends: Sequence[str]) -> list[int]:
    """For each end, the later ones, except where the two are close to an example."""
    wanted = [-1 << index for index in range(len(ends))]
    for example in _EXAMPLES:
        near = [
            i for i, end in enumerate(ends) if any(within_a_step(end, w) for w in example.stops)
        ]
        for first, second in combinations(near, 2):
            if touches(example, ends[first], ends[second]):
                wanted[first] &= ~(1 << second)
    return wanted


def _ends_at(links: Neighbors, ends: Sequence[str]) -> Iterator[list[int]]:
    """For 1, 2, 3, … steps: the ends exactly that far from each end, as bits of a number.

    It is a breadth-first search from every end at once.
    """
    within = {word: 0 for word, others in links.items() if others}
    within |= {end: 1 << index for index, end in enumerate(ends)}
    is_spreading = True
    while True:
        wider = within
        if is_spreading:
            wider = {w: reduce(or_, map(within.__getitem__, links[w]), within[w]) for w in within}
        rows = [wider[end] & ~within[end] for end in ends]
        yield rows
        is_spreading, within = any(wider[word] != within[word] for word in within), wider


def _bits(number: int) -> Iterator[int]:
    while number:
        yield (highest := number.bit_length() - 1)
        number ^= 1 << highest
