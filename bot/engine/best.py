"""The best shortest ladder, and the number of them all, in one pass that lists none."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.graph import Graph, meet, trace
from bot.engine.lexicon import Lexicon

# The ways to reach a word: the lowest cost, the ladder that has it, and the number of ladders.
_Ways = tuple[float, tuple[str, ...], int]


class Best(NamedTuple):
    ladder: tuple[str, ...]
    ways: int


def best_ladder(graph: Graph, lexicon: Lexicon, start: str, end: str) -> Best | None:
    """Finds the cheapest shortest ladder, and counts them all. Ties go by the alphabet."""
    if (meeting := meet(graph, start, end)) is None:
        return None
    middle, towards_start, towards_end = meeting
    lexicon.limits.check_steps(meeting.steps)
    # Past the middle, every step into the next ring leads to the end, so those need no tracing.
    layers = [*trace(graph, middle, towards_start)[::-1], middle, *towards_end]
    return best_through(graph, lexicon, layers)


def best_through(graph: Graph, lexicon: Lexicon, layers: Sequence[set[str]]) -> Best:
    """Finds the cheapest ladder that takes one word from each layer, and counts them all.

    The first layer holds only the start, and the last only the end.
    """
    [start], [end] = layers[0], layers[-1]
    links, cost = graph.links, lexicon.cost
    reached: dict[str, _Ways] = {start: (0, (), 1)}
    for layer in layers[1:]:
        onward: dict[str, _Ways] = {}
        for word, (total, ladder, ways) in reached.items():
            offer = total + cost(word), (*ladder, word), ways
            for following in layer.intersection(links(word)):
                if rival := onward.get(following):
                    total, ladder, _ = offer if offer < rival else rival
                    onward[following] = total, ladder, ways + rival[2]
                else:
                    onward[following] = offer
        reached = onward
    _, ladder, ways = reached[end]
    return Best((*ladder, end), ways)
