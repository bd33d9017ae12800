"""Finding every pair of words that are one step apart."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.engine.graph import Links
from bot.engine.limits import LOCAL, Limits

Numbers = NDArray[np.int64]


class Arcs(NamedTuple):
    """Neighbors as indexes into a sorted list: word i has `targets[bounds[i]:bounds[i + 1]]`."""

    bounds: Numbers
    targets: Numbers


def link_by_change(same_length: Iterable[str], limits: Limits = LOCAL) -> Links:
    """Each word's neighbors, in alphabetical order.

    >>> link_by_change(["cot", "cat", "dog", "dot"])["cot"]
    ('cat', 'dot')
    """
    words = sorted(same_length)
    bounds, targets = find_arcs(words, limits)
    neighbors = tuple(np.array(words, dtype=object)[targets].tolist())
    runs = (neighbors[low:high] for low, high in pairwise(bounds.tolist()))
    return dict(zip(words, runs, strict=True))


def find_arcs(words: list[str], limits: Limits) -> Arcs:
    """Finds each word's neighbors. The words must be sorted, and of one length.

    Sorting brings neighbors together in a fraction of the time and memory that a dict of
    wildcard patterns takes.
    """
    size = len(words)
    positions = list(_keys_without_each_letter(words)) if words else []
    if size * (size - 1) // 2 > limits.links:
        limits.check_links(_count_pairs(positions), len(words[0]))
    found = [np.empty(0, dtype=np.int64)]
    for keys in positions:
        for first, second in _pairs_with_equal_keys(keys):
            found += [first * size + second, second * size + first]
    arcs = np.concatenate(found)
    del found
    arcs.sort()
    bounds = np.searchsorted(arcs, np.arange(size + 1) * size).astype(np.int64)
    return Arcs(bounds, np.remainder(arcs, size, out=arcs))


def count_links(same_length: Iterable[str]) -> int:
    """Counts the pairs of neighbors without building them, so it is quick however many there are.

    >>> count_links(["cot", "cat", "cut", "dot"])
    4
    """
    words = sorted(same_length)
    return _count_pairs(_keys_without_each_letter(words)) if words else 0


def _count_pairs(positions: Iterable[Numbers]) -> int:
    runs = (np.unique(keys, return_counts=True)[1] for keys in positions)
    return sum(int((sizes * (sizes - 1) // 2).sum()) for sizes in runs)


def _keys_without_each_letter(words: list[str]) -> Iterator[Numbers]:
    """For each position, numbers that are equal where words agree everywhere else.

    A key is the rank of what precedes the position joined to the rank of what follows it,
    so it fits 64 bits for any alphabet and any length. The words must be sorted.
    """
    encoded = "".join(words).encode("utf-32-le", "surrogatepass")
    letters = np.frombuffer(encoded, dtype="<u4").reshape(len(words), -1)
    size, length = letters.shape
    first_difference = np.zeros(size, dtype=np.int64)
    first_difference[1:] = (letters[1:] != letters[:-1]).argmax(axis=1)
    suffix_rank = np.zeros(size, dtype=np.int64)
    for position in reversed(range(length)):
        prefix_rank = np.cumsum(first_difference < position)
        yield prefix_rank * size + suffix_rank
        suffixes = letters[:, position].astype(np.int64) * size + suffix_rank
        suffix_rank = np.unique(suffixes, return_inverse=True)[1]


def _pairs_with_equal_keys(keys: Numbers) -> Iterator[tuple[Numbers, Numbers]]:
    order = np.argsort(keys)
    sorted_keys = np.append(keys[order], -1)  # The sentinel ends the last run.
    places = np.arange(len(keys))
    gap = 1
    while len(places := places[sorted_keys[places] == sorted_keys[places + gap]]):
        yield order[places], order[places + gap]
        gap += 1
