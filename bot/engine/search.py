"""Finding the shortest ladders, and then the longer ones."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import pairwise

from bot.engine.detour import detour_funnel
from bot.engine.graph import Graph, corridor, shortest_layers
from bot.engine.ladders import Funnel, ShortestLadders
from bot.engine.lexicon import Lexicon

SHORT_DETOUR = 2


@dataclass(frozen=True, slots=True)
class Search:
    """Ladders from `start` to `end` through `via`, none of which repeats a word."""

    graph: Graph
    lexicon: Lexicon
    start: str
    end: str
    via: str | None = None

    def shortest(self, max_steps: float = math.inf) -> ShortestLadders | None:
        """Finds the shortest ladders, or None. It may give up on those over `max_steps`."""
        graph, start, end, via = self.graph, self.start, self.end, self.via
        if via is None or via in (start, end):
            layers = shortest_layers(graph, start, end, max_steps)
            return self._through(_funnel(graph, end, layers)) if layers else None
        if start == end:
            return None
        way_in = shortest_layers(graph.without({end}), start, via, max_steps - 1)
        way_out = way_in and shortest_layers(
            graph.without({start}), end, via, max_steps - len(way_in) + 1
        )
        if not way_out:
            return None
        straight = self._through(_funnel(graph, via, way_in, way_out))
        return straight or self._detour(via, len(way_in) - 1, len(way_out) - 1, max_steps)

    def _detour(
        self, via: str, steps_in: int, steps_out: int, max_steps: float
    ) -> ShortestLadders | None:
        """Finds the shortest detours. Most are short, so it searches a small corridor first."""
        graph, start, end = self.graph, self.start, self.end
        most_extra = max_steps - steps_in - steps_out
        for extra in range(1, SHORT_DETOUR + 1):
            if extra > most_extra:
                return None
            near = corridor(graph, start, via, steps_in + extra)
            near |= corridor(graph, end, via, steps_out + extra)
            found = self._through(detour_funnel(graph.within(near), start, end, via))
            if found and found.steps == steps_in + steps_out + extra:
                return found
        if most_extra <= SHORT_DETOUR:
            return None
        return self._through(detour_funnel(graph, start, end, via))

    def longer_than(self, steps: int) -> Iterator[list[str]]:
        """The ladders of more than `steps` steps, shorter ones first, in constant memory."""
        length: float = steps + 1
        while length < math.inf and self.start != self.end:
            length = yield from self._of_length(length)

    def _of_length(self, steps: float) -> Generator[list[str], None, float]:
        """Yields the ladders of exactly `steps` steps; returns the next length that has any.

        Depth-first, entering a word only when a search proves that the ladder can still be
        finished in time. Without that proof, two ends in a corner of the graph would send it
        wandering through all the rest for ever.
        """
        next_length = math.inf
        ladder = [self.start]
        choices = [self._choices(ladder)]
        while choices:
            rest = next(choices[-1], None)
            if rest is None:
                choices.pop()
                ladder.pop()
            elif finish := rest.shortest(max_steps=next_length - len(ladder) - 1):
                total = len(ladder) + finish.steps
                if total > steps:
                    next_length = min(next_length, total)
                elif rest.start != self.end:
                    ladder.append(rest.start)
                    choices.append(self._choices(ladder))
                elif total == steps:
                    yield [*ladder, self.end]
        return next_length

    def _choices(self, ladder: list[str]) -> Iterator["Search"]:
        """Yields the search that remains after each possible next word, familiar words first."""
        graph = self.graph.without(set(ladder))
        via = None if self.via in ladder else self.via
        words = sorted(graph.around(ladder[-1:]), key=lambda word: (self.lexicon.cost(word), word))
        return (Search(graph, self.lexicon, word, self.end, via) for word in words)

    def _through(self, funnel: Funnel | None) -> ShortestLadders | None:
        if funnel is None:
            return None
        lexicon, ends = self.lexicon, (self.start, self.end)
        lexicon.limits.check_steps(funnel.distance[self.start] + funnel.distance[self.end])
        return ShortestLadders(funnel, ends, lexicon.cost, lexicon.limits.branches) or None


def _funnel(graph: Graph, hub: str, *approaches: list[set[str]]) -> Funnel:
    """Joins the layers of searches that each end at `hub`."""
    distance, closer = {hub: 0}, {hub: list[str]()}
    for layers in approaches:
        for steps, (inner, outer) in enumerate(pairwise(reversed(layers)), start=1):
            for word in outer:
                distance[word] = steps
                closer[word] = [*inner.intersection(graph.links(word))]
    return Funnel(hub, distance, closer)
