"""`wordladder graph`."""

import click

from bot.cli.loading import load_lexicon, reading_options, words_option
from bot.cli.output import write, write_json
from bot.engine.graph import Graph, Links, rings
from bot.engine.lexicon import Lexicon
from bot.errors import InputError
from bot.locales import _, ngettext


@click.command(help=_("Write the graph of one word length as D3 node-link JSON."))
@click.option(
    "--length",
    type=click.IntRange(1),
    required=True,
    metavar="N",
    help=_("The number of letters in each word."),
)
@words_option
@click.option("--stats", is_flag=True, help=_("Print counts instead of the graph."))
@reading_options
def graph(length: int, paths: tuple[str, ...], stats: bool, **reading: str | None) -> None:
    links = exported_links(load_lexicon(paths, **reading), length)
    if stats:
        write(f"{name}: {number}\n" for name, number in _stats(links).items())
    else:
        write_json(_node_link(links))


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


def _node_link(links: Links) -> dict[str, list[dict[str, str]]]:
    return {
        "nodes": [{"id": word} for word in links],
        "links": [
            {"source": word, "target": other}
            for word, others in links.items()
            for other in others
            if word < other
        ],
    }


def _stats(links: Links) -> dict[str, int]:
    seen: set[str] = set()
    components = 0
    for word in links:
        if word not in seen:
            components += 1
            seen.update(*rings(Graph(links.__getitem__), word))
    degrees = [len(others) for others in links.values()]
    edges, isolated = sum(degrees) // 2, degrees.count(0)
    return {"words": len(links), "edges": edges, "components": components, "isolated": isolated}
