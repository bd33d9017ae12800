"""The graph of one word length, for other programs."""

from typing import NamedTuple

from bot.engine.graph import Graph, Links, rings
from bot.engine.lexicon import Lexicon
from bot.errors import InputError
from bot.locales import ngettext


class GraphStats(NamedTuple):
    words: int
    edges: int
    components: int
    isolated: int


def exported_links(lexicon: Lexicon, length: int) -> Links:
    """Returns the links without quiet words, so that the export has the solver's ladders."""
    if length not in lexicon.lengths:
        raise InputError(
            ngettext(
                "The word list has no words of {n} letter.",
                "The word list has no words of {n} letters.",
                length,
            )
        )
    return {w: others for w, others in lexicon.links(length).items() if w not in lexicon.quiet}


def node_link(links: Links) -> dict[str, list[dict[str, str]]]:
    return {
        "nodes": [{"id": word} for word in links],
        "links": [
            {"source": word, "target": other}
            for word, others in links.items()
            for other in others
            if word < other
        ],
    }


def stats(links: Links) -> GraphStats:
    graph = Graph(links.__getitem__)
    seen: set[str] = set()
    components = 0
    for word in links:
        if word not in seen:
            components += 1
            seen.update(*rings(graph, word))
    degrees = [len(others) for others in links.values()]
    return GraphStats(len(links), sum(degrees) // 2, components, degrees.count(0))
