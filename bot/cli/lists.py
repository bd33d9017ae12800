"""`wordladder graph` and `wordladder words`."""

import json

import click

from bot.cli import graph_export
from bot.cli.loading import load_lexicon, reading_options, words_option
from bot.cli.output import write
from bot.locales import _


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
    links = graph_export.exported_links(load_lexicon(paths, **reading), length)
    if stats:
        write(f"{name}: {number}\n" for name, number in graph_export.stats(links)._asdict().items())
    else:
        write([json.dumps(graph_export.node_link(links), ensure_ascii=False), "\n"])


@click.command(
    help=_(
        "Print the words as the bot reads them, sorted, one a line.\n\n"
        "Each PATH is a word list or a folder of them. With none, it prints the built-in words."
    )
)
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--everyday", is_flag=True, help=_("Only the everyday words."))
@reading_options
def words(paths: tuple[str, ...], everyday: bool, **reading: str | None) -> None:
    lexicon = load_lexicon(paths, **reading)
    found = [word for length in lexicon.lengths for word in lexicon.levels(length)]
    if everyday:
        found = [word for word in found if lexicon.is_everyday(word)]
    write(["".join(f"{word}\n" for word in sorted(found))])
