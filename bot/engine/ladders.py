"""Counting and ranking all the shortest ladders without listing them.

A ladder is built from both ends towards a hub: the word it must pass through, or else simply
its last word. The end that is farther from the hub always moves first, so the two halves could
only share a word by standing on it together, and forbidding that keeps every ladder loop-free.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from heapq import heappop, heappush
from typing import NamedTuple

from bot.errors import Limit, LimitError

Ends = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Funnel:
    """The steps worth taking towards `hub`. Each goes to a word of smaller `distance`."""

    hub: str
    distance: Mapping[str, int]
    closer: Mapping[str, list[str]]

    def left_moves(self, ends: Ends) -> bool:
        return self.distance[ends[0]] >= self.distance[ends[1]]

    def inward(self, ends: Ends) -> list[Ends]:
        left, right = ends
        if self.left_moves(ends):
            return [
                (word, right) for word in self.closer[left] if word != right or word == self.hub
            ]
        return [(left, word) for word in self.closer[right] if word != left or word == self.hub]


class Span(NamedTuple):
    """The best stretch of ladder between two ends, and how many are as short."""

    steps: int
    cost: float
    words: tuple[str, ...]
    ways: int


class ShortestLadders:
    """All the shortest ladders between two ends. The object is falsy if there are none."""

    def __init__(
        self, funnel: Funnel, ends: Ends, cost: Callable[[str], float], most_branches: int
    ) -> None:
        self._funnel = funnel
        self._cost = cost
        self._spans = _best_spans(funnel, _moves(funnel, ends, most_branches), cost)
        whole = self._spans.get(ends)
        self.best = whole.words if whole else ()
        self.count = whole.ways if whole else 0

    def __bool__(self) -> bool:
        return self.count > 0

    @property
    def steps(self) -> int:
        return len(self.best) - 1

    def __iter__(self) -> Iterator[list[str]]:
        """Yields the ladders, best first. After each, it queues the ladders that branch off it."""
        queue = [(0.0, self.best, 0, self.steps)] if self else []
        while queue:
            _, ladder, low, high = heappop(queue)
            yield list(ladder)
            while low < high:
                ends = ladder[low], ladder[high]
                low, high = (low + 1, high) if self._funnel.left_moves(ends) else (low, high - 1)
                for inner in self._funnel.inward(ends):
                    span = self._spans.get(inner)
                    if span and span.steps == high - low and inner != (ladder[low], ladder[high]):
                        branch = ladder[:low] + span.words + ladder[high + 1 :]
                        heappush(queue, (sum(map(self._cost, branch)), branch, low, high))


def _moves(funnel: Funnel, outermost: Ends, most_branches: int) -> dict[Ends, list[Ends]]:
    moves: dict[Ends, list[Ends]] = {}
    pending, branches = [outermost], 0
    while pending:
        if (ends := pending.pop()) not in moves:
            moves[ends] = inward = funnel.inward(ends)
            pending += inward
            branches += len(inward)
            if branches > most_branches:
                raise LimitError(Limit.BRANCHES, most_branches)
    return moves


def _best_spans(
    funnel: Funnel, moves: dict[Ends, list[Ends]], cost: Callable[[str], float]
) -> dict[Ends, Span]:
    hub, distance = funnel.hub, funnel.distance
    spans = {(hub, hub): Span(0, 0, (hub,), 1)}
    for ends in sorted(moves, key=lambda ends: distance[ends[0]] + distance[ends[1]]):
        if inner := [spans[move] for move in moves[ends] if move in spans]:
            steps, total, words, _ = min(inner)
            ways = sum([span.ways for span in inner if span.steps == steps])
            left, right = ends
            if funnel.left_moves(ends):
                spans[ends] = Span(steps + 1, total + cost(left), (left, *words), ways)
            else:
                spans[ends] = Span(steps + 1, total + cost(right), (*words, right), ways)
    return spans
