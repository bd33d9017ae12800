"""Fair pairs: nobody can beat par, and anybody can reach it with the words they know."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, compress, islice
from random import Random

import numpy as np
from numpy.typing import NDArray

from bot.engine.familiarity import FAMILIAR_LEVEL
from bot.engine.lexicon import Lexicon
from bot.engine.links import Arcs, find_arcs
from bot.engine.query import Query
from bot.engine.spoilers import touches, within_a_step

Pair = tuple[str, str]  # In alphabetical order.

PARS = range(2, 11)

# The work grows with the number of ends, and this many give more pairs than a server can play.
MOST_ENDS = 1024

# The help and the docs tell people to try these, so they must never be a spoiler.
_EXAMPLES = ("cold", "warm"), ("dog", "cat")


class Pairs:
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
        """Yields the pairs in random order, by a lazy Fisher-Yates shuffle."""
        moved: dict[int, int] = {}
        for last in reversed(range(len(self))):
            pick = rng.randint(0, last)
            yield self._pair(moved.get(pick, pick))
            moved[pick] = moved.get(last, last)

    def _pair(self, place: int) -> Pair:
        row = bisect_right(self._before, place) - 1
        other = next(islice(_bits(self._rows[row]), place - self._before[row], None))
        return self._ends[row], self._ends[other]


def words_up_to(most: float, lexicon: Lexicon, length: int) -> set[str]:
    """The words up to a level of familiarity, without the quiet ones."""
    return {word for word, level in lexicon.levels(length).items() if level <= most} - lexicon.quiet


def familiar_words(lexicon: Lexicon, length: int) -> set[str]:
    return words_up_to(FAMILIAR_LEVEL, lexicon, length)


def examples_of(lexicon: Lexicon) -> list[Query]:
    return [Query(*pair) for pair in {*_EXAMPLES, *lexicon.examples}]


def fair_pairs(lexicon: Lexicon, length: int, rng: Random) -> dict[int, Pairs]:
    """Groups by par the pairs that are as far apart in familiar words as in all words."""
    words, familiar = sorted(lexicon.levels(length)), sorted(familiar_words(lexicon, length))
    familiar_arcs = find_arcs(familiar, lexicon.limits)
    examples = examples_of(lexicon)
    unwanted = lexicon.not_ends.union(*(example.stops for example in examples))
    ends = _ends(familiar, familiar_arcs, unwanted, rng)
    steps = _steps_between(ends, familiar, familiar_arcs)
    if len(familiar) < len(words):
        steps[steps != _steps_between(ends, words, find_arcs(words, lexicon.limits))] = 0
    wanted = _wanted_partners(ends, examples)
    pools = {}
    for par in PARS:
        rows = np.packbits(steps == par, axis=1, bitorder="little")
        as_bits = [int.from_bytes(row.tobytes(), "little") for row in rows]
        pools[par] = Pairs(ends, [row & mask for row, mask in zip(as_bits, wanted, strict=True)])
    return pools


def _ends(words: list[str], arcs: Arcs, unwanted: frozenset[str], rng: Random) -> list[str]:
    """Picks the words that may start or end a puzzle: those in an island of three or more.

    A large list gives a different sample every time.
    """
    degrees = np.diff(arcs.bounds)
    is_usable = degrees > 1
    is_usable[arcs.targets[np.repeat(is_usable, degrees)]] = True
    ends = [word for word in compress(words, is_usable.tolist()) if word not in unwanted]
    return sorted(rng.sample(ends, MOST_ENDS)) if len(ends) > MOST_ENDS else ends


def _wanted_partners(ends: Sequence[str], examples: Sequence[Query]) -> list[int]:
    """Gives each end a bit mask of the later ends, without pairs that are close to an example."""
    wanted = [-1 << index for index in range(len(ends))]
    for example in examples:
        near = [
            i for i, end in enumerate(ends) if any(within_a_step(end, w) for w in example.stops)
        ]
        for first, second in combinations(near, 2):
            if touches(example, ends[first], ends[second]):
                wanted[first] &= ~(1 << second)
    return wanted


def _steps_between(ends: list[str], words: list[str], arcs: Arcs) -> NDArray[np.uint8]:
    """Returns the steps between every two ends, with 0 where that is beyond any par.

    It searches breadth-first from 64 ends at a time. Each word has a bit for each of them.
    """
    places = np.array([bisect_left(words, end) for end in ends], dtype=np.int64)
    linked = np.flatnonzero(np.diff(arcs.bounds))
    steps = np.zeros((len(ends), len(ends) + 64), dtype=np.uint8)
    for first in range(0, len(ends), 64):
        sources = places[first : first + 64]
        reached = np.zeros(len(words), dtype="<u8")
        reached[sources] = np.uint64(1) << np.arange(len(sources), dtype=np.uint64)
        for distance in range(1, PARS.stop):
            fresh = np.zeros_like(reached)
            fresh[linked] = np.bitwise_or.reduceat(reached[arcs.targets], arcs.bounds[linked])
            fresh &= ~reached
            if not fresh.any():
                break
            reached |= fresh
            arrivals = np.unpackbits(fresh[places].view(np.uint8), bitorder="little")
            steps[:, first : first + 64] += arrivals.reshape(-1, 64) * np.uint8(distance)
    return steps[:, : len(ends)]


def _bits(number: int) -> Iterator[int]:
    while number:
        yield (highest := number.bit_length() - 1)
        number ^= 1 << highest
