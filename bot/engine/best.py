"""The best shortest ladder, and how many are as short, found without listing them."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.engine.graph import Graph, shortest_layers
from bot.engine.lexicon import Lexicon


class Best(NamedTuple):
    ladder: tuple[str, ...]
    ways: int


def best_ladder(graph: Graph, lexicon: Lexicon, start: str, end: str) -> Best | None:
    """Finds the cheapest shortest ladder, and counts them all. Ties go by the alphabet."""
    layers = shortest_layers(graph, start, end)
    if not layers:
        return None
    lexicon.limits.check_steps(len(layers) - 1)
    return best_through(graph, lexicon, layers)


def best_through(graph: Graph, lexicon: Lexicon, layers: Sequence[set[str]]) -> Best:
    """Finds the cheapest ladder that takes one word from each layer, and counts them all.

    The first layer holds only the start, and the last only the end.
    """
    [start], [end] = layers[0], layers[-1]
    # For each word reached: the cost and words of its best ladder, and its number of ladders.
    best: dict[str, tuple[float, tuple[str, ...]]] = {start: (0, (start,))}
    ways = Counter([start])
    for layer, next_layer in pairwise(layers):
        for word in layer:
            cost, ladder = best.pop(word)
            for following in next_layer.intersection(graph.links(word)):
                offer = cost + lexicon.cost(following), (*ladder, following)
                best[following] = min(offer, best.get(following, offer))
                ways[following] += ways[word]
    return Best(best[end][1], ways[end])
