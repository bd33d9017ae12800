"""Passing through a word when the shortest way in and the shortest way out always collide.

One half of the ladder must then take a detour, and neither greedy order finds the best pair.
This is the shortest pair of disjoint paths from the hub, a flow of two units, and Suurballe's
method solves it: route one half, then search for the other while allowing it to undo the first.
The two searches' distances, added up, give a potential that each step of a best pair follows.
"""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from itertools import pairwise

from bot.engine.graph import Graph, rings
from bot.engine.ladders import Funnel

# Each word is split into two nodes joined by one edge, so that only one half can use the word.
ENTRANCE, EXIT = 0, 1
Node = tuple[str, int]


def detour_funnel(graph: Graph, start: str, end: str, hub: str) -> Funnel | None:
    """Finds the funnel of the best detours. The hub must reach each end avoiding the other."""
    graph = graph.without({hub})
    depth = _depths(graph, start, end, hub)
    delay = _second_search(graph, _first_half(graph, start, end, hub, depth), end, depth)
    if (end, ENTRANCE) not in delay:
        return None

    def potential(word: str, side: int) -> int:
        return depth(word) + delay.get((word, side), delay[end, ENTRANCE])

    distance, closer = {hub: 0}, {hub: list[str]()}
    pending = [start, end]
    while pending:
        if (word := pending.pop()) not in closer:
            distance[word] = potential(word, ENTRANCE)
            before = (graph.around([word]) - {start, end}) | ({hub} & {*graph.links(word)})
            closer[word] = [
                other for other in before if potential(other, EXIT) + 1 == distance[word]
            ]
            pending += closer[word]
    return Funnel(hub, distance, closer)


def _depths(graph: Graph, start: str, end: str, hub: str) -> Callable[[str], int]:
    """Gives a word's steps from the hub: exact as far as both ends, and a lower bound beyond."""
    ends = {start, end}
    depths: dict[str, int] = {}
    stopping_at_ends = Graph(
        lambda word: () if word in ends else graph.links(word),
        lambda words: graph.admit(words).difference(depths),
    )
    for depth, ring in enumerate(rings(stopping_at_ends, hub)):
        depths.update(dict.fromkeys(ring, depth))
        if ends <= depths.keys():
            break
    beyond = max(depths.values()) + 1
    return lambda word: depths.get(word, beyond)


def _first_half(
    graph: Graph, start: str, end: str, hub: str, depth: Callable[[str], int]
) -> list[str]:
    half = [start]
    while (steps := depth(half[-1])) > 1:
        half.append(min(w for w in graph.around(half[-1:]) - {end} if depth(w) == steps - 1))
    return [*half, hub]


def _second_search(
    graph: Graph, first_half: list[str], end: str, depth: Callable[[str], int]
) -> dict[Node, int]:
    """Dijkstra from the hub to `end`: how many steps each node lies beyond its depth."""
    undo = dict(pairwise(first_half))
    start, hub = first_half[0], first_half[-1]

    def moves(word: str, side: int) -> Iterator[tuple[Node, int]]:
        if side == ENTRANCE:
            yield (undo.get(word, word), EXIT), 0
            return
        if word in undo and word != start:
            yield (word, ENTRANCE), 0
        for other in graph.around([word]):
            yield (other, ENTRANCE), depth(word) + 1 - depth(other)

    delay: dict[Node, int] = {}
    queue = [(0, (hub, EXIT))]
    while queue and (end, ENTRANCE) not in delay:
        excess, node = heappop(queue)
        if node not in delay:
            delay[node] = excess
            for onward, extra in moves(*node):
                if onward not in delay:
                    heappush(queue, (excess + extra, onward))
    return delay
