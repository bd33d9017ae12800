"""The word graph as one query sees it, and breadth-first search over it."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Set
from itertools import accumulate, chain, islice
from typing import NamedTuple

Links = dict[str, tuple[str, ...]]  # Each word's neighbors.


def _admit_all(words: set[str]) -> set[str]:
    return words


class Graph(NamedTuple):
    """The shared index seen through a filter, so that no query needs an index of its own.

    The index has no links into quiet words. `Lexicon.graph` adds them for those that were typed.
    """

    links: Callable[[str], Collection[str]]
    admit: Callable[[set[str]], set[str]] = _admit_all

    def around(self, words: Iterable[str]) -> set[str]:
        """The admitted words one step from any of `words`."""
        return self.admit(set().union(*map(self.links, words)))

    def where(self, admit: Callable[[set[str]], set[str]]) -> "Graph":
        return Graph(self.links, lambda words: admit(self.admit(words)))

    def without(self, excluded: Set[str]) -> "Graph":
        return Graph(self.links, lambda words: self.admit(words - excluded))

    def within(self, included: Set[str]) -> "Graph":
        return Graph(self.links, lambda words: self.admit(words & included))


class Meeting(NamedTuple):
    """The words where searches from two ends meet, and the rings from there to each end."""

    words: set[str]
    towards_start: list[set[str]]
    towards_end: list[set[str]]

    @property
    def steps(self) -> int:
        return len(self.towards_start) + len(self.towards_end)


def rings(graph: Graph, center: str) -> Iterator[set[str]]:
    """The words 0, 1, 2, … steps from `center`."""
    previous: set[str] = set()
    ring = {center}
    while ring:
        yield ring
        previous, ring = ring, graph.around(ring) - ring - previous


def meet(graph: Graph, start: str, end: str, max_steps: float = math.inf) -> Meeting | None:
    """Searches breadth-first from both ends, always widening the side that has fewer words.

    The graph need not admit the ends themselves.
    """
    from_start, from_end = [{start}], [{end}]
    while not (middle := from_start[-1] & from_end[-1]):
        if len(from_start) + len(from_end) - 1 > max_steps:
            return None
        side, other = sorted([from_start, from_end], key=lambda rings: len(rings[-1]))
        reached = set().union(*map(graph.links, side[-1]))
        ring = (reached & other[-1]) or graph.admit(reached.difference(*side[-2:]))
        if not ring:
            return None
        side.append(ring)
    return Meeting(middle, from_start[-2::-1], from_end[-2::-1])


def shortest_layers(
    graph: Graph, start: str, end: str, max_steps: float = math.inf
) -> list[set[str]]:
    """The words of all shortest ladders, by position; [] if there is none within `max_steps`."""
    if (meeting := meet(graph, start, end, max_steps)) is None:
        return []
    words, towards_start, towards_end = meeting
    return [*_trace(graph, words, towards_start)[::-1], words, *_trace(graph, words, towards_end)]


def _trace(graph: Graph, words: set[str], inward: list[set[str]]) -> list[set[str]]:
    """Keeps only the words of each ring that lead to `words`."""
    layers = []
    for ring in inward:
        words = ring.intersection(chain.from_iterable(map(graph.links, words)))
        layers.append(words)
    return layers


def any_shortest(links: Mapping[str, Iterable[str]], start: str, end: str) -> list[str]:
    """Returns a shortest ladder, or []. It ignores familiarity, but is the same on every run.

    Unlike `meet`, it stops at the first step between the two searches.
    """
    if start == end:
        return [start]
    side, other = [{start}], [{end}]  # The rings around each end.
    while side[-1]:
        if len(side[-1]) > len(other[-1]):
            side, other = other, side
        ring, opposite = side[-1], other[-1]
        for word in sorted(ring):
            if not opposite.isdisjoint(links[word]):
                ladder = _descend(links, word, side[:-1])[::-1] + _descend(links, word, other)[1:]
                return ladder if ladder[0] == start else ladder[::-1]
        wider = set().union(*map(links.__getitem__, ring))
        wider.difference_update(*side[-2:])
        side.append(wider)
    return []


def _descend(links: Mapping[str, Iterable[str]], word: str, around: list[set[str]]) -> list[str]:
    """Walks from `word`, which is just outside the rings `around` an end, to that end."""
    words = [word]
    for ring in reversed(around):
        words.append(word := next(filter(ring.__contains__, links[word])))
    return words


def corridor(graph: Graph, start: str, end: str, steps: int) -> set[str]:
    """Returns every word on a ladder of up to `steps` steps, and possibly some others.

    Allowing those others lets the search go only half as deep.
    """
    radius = steps // 2
    near_end = list(accumulate(islice(rings(graph, end), radius + 1), lambda a, b: a | b))
    words, ring = {start}, {start}
    for steps_left in reversed(range(steps)):
        ring = graph.around(ring) - words
        if steps_left < len(near_end):
            ring &= near_end[steps_left]
        words |= ring
    return words


def smaller_island(graph: Graph, first: str, second: str) -> tuple[str, int] | None:
    """Returns the word on the smaller island and the island's size, or None if they connect."""
    if meet(graph, first, second):
        return None
    sizes = {first: 0, second: 0}
    searches = {word: rings(graph, word) for word in sizes}
    while True:
        word = min(sizes, key=sizes.__getitem__)
        if not (ring := next(searches[word], None)):
            return word, sizes[word]
        sizes[word] += len(ring)
