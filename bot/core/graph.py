"""The word graph as one query sees it, and breadth-first search over it."""

import math
from collections.abc import Callable, Iterable, Iterator, Set
from dataclasses import dataclass
from itertools import accumulate, islice


@dataclass(frozen=True, slots=True)
class Graph:
    """The shared index seen through a filter, so that no query needs an index of its own."""

    links: Callable[[str], Iterable[str]]
    admit: Callable[[set[str]], set[str]]

    def around(self, words: Iterable[str]) -> set[str]:
        """The admitted words one step from any of `words`."""
        return self.admit(set().union(*map(self.links, words)))

    def without(self, excluded: Set[str]) -> "Graph":
        return Graph(self.links, lambda words: self.admit(words - excluded))

    def within(self, included: Set[str]) -> "Graph":
        return Graph(self.links, lambda words: self.admit(words & included))


def rings(graph: Graph, center: str) -> Iterator[set[str]]:
    """The words 0, 1, 2, … steps from `center`."""
    previous: set[str] = set()
    ring = {center}
    while ring:
        yield ring
        previous, ring = ring, graph.around(ring) - ring - previous


def shortest_layers(
    graph: Graph, start: str, end: str, max_steps: float = math.inf
) -> list[set[str]]:
    """The words of all shortest ladders, by position; [] if there is none within `max_steps`.

    Searches from both ends, always widening the side that has fewer words to try.
    """
    outward, inward = rings(graph, start), rings(graph, end)
    near, far = [next(outward)], [next(inward)]
    while near[-1].isdisjoint(far[-1]):
        if len(near) + len(far) - 1 > max_steps:
            return []
        side, source = (near, outward) if len(near[-1]) <= len(far[-1]) else (far, inward)
        if not (ring := next(source, None)):
            return []
        side.append(ring)
    meeting = near.pop() & far.pop()
    return [*reversed(_trace(graph, meeting, near)), meeting, *_trace(graph, meeting, far)]


def _trace(graph: Graph, words: set[str], inner_rings: list[set[str]]) -> list[set[str]]:
    """The part of each ring that leads to `words`, from the outermost ring in."""
    layers = []
    for ring in reversed(inner_rings):
        words = ring & set().union(*map(graph.links, words))
        layers.append(words)
    return layers


def corridor(graph: Graph, start: str, end: str, steps: int) -> set[str]:
    """Every word on a ladder of up to `steps` steps, and some more, searching only half as deep."""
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
    """Of two unconnected words, the one that reaches fewer words, and how many, with itself."""
    if shortest_layers(graph, first, second):
        return None
    sizes = {first: 0, second: 0}
    searches = {word: rings(graph, word) for word in sizes}
    while True:
        word = min(sizes, key=sizes.__getitem__)
        if not (ring := next(searches[word], None)):
            return word, sizes[word]
        sizes[word] += len(ring)
