"""Saying why there is no ladder."""

from bot.core.graph import Graph, smaller_island
from bot.core.phrases import Phrase, counted, listed
from bot.core.query import Query


def why_no_ladder(query: Query, restricted: Graph, unrestricted: Graph) -> Phrase:
    """`restricted` is the graph under the query's `everyday` and `avoid`."""
    reason, words = _reason(query, restricted, unrestricted)
    return Phrase("No ladder from {} to {}: " + reason + ".", (query.start, query.end, *words))


def _reason(query: Query, restricted: Graph, unrestricted: Graph) -> Phrase:
    for word in query.stops:
        if word in query.avoid:
            return Phrase("{} has to be in it, but is also a word to avoid", (word,))
    if island := _island(query, unrestricted):
        return island
    if island := _island(query, restricted):
        limits = ["with everyday words only"] if query.everyday else []
        limits += ["without the words to avoid"] if query.avoid else []
        return Phrase(f"{listed(limits, 'and')}, {island.template}", island.texts)
    return Phrase("every way through {} would use a word twice", query.stops[-1:])


def _island(query: Query, graph: Graph) -> Phrase | None:
    for other in query.stops[1:]:
        match smaller_island(graph, query.start, other):
            case (word, 1):
                return Phrase("{} has no neighbors", (word,))
            case (word, size):
                island = f"an island of {counted(size, 'word')}"
                beyond = other if word == query.start else query.start
                return Phrase("{} sits in " + island + ", cut off from {}", (word, beyond))
    return None
