"""`wordladder graph` and `wordladder words`."""

import json
from typing import Annotated

from typer import Argument, Option

from bot.cli.loading import ColumnOption, EncodingOption, SheetOption, WordsOption, load_lexicon
from bot.cli.output import write
from bot.core import export


def graph(
    length: Annotated[int, Option(min=1, metavar="N", help="The number of letters.")],
    paths: WordsOption = None,
    stats: Annotated[bool, Option("--stats", help="Print counts instead of the graph.")] = False,
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
) -> None:
    """Write the graph of one word length as D3 node-link JSON."""
    links = export.public_links(load_lexicon(paths, column, encoding, sheet), length)
    if stats:
        write(f"{name}: {number}\n" for name, number in export.stats(links)._asdict().items())
    else:
        write([json.dumps(export.node_link(links), ensure_ascii=False), "\n"])


def words(
    paths: Annotated[
        list[str] | None,
        Argument(metavar="PATH", help="Word lists or folders. Default: the built-in words."),
    ] = None,
    everyday: Annotated[bool, Option("--everyday", help="Only the everyday words.")] = False,
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
) -> None:
    """Print the words as the bot reads them, sorted, one a line."""
    lexicon = load_lexicon(paths, column, encoding, sheet)
    found = [word for length in lexicon.lengths for word in lexicon.levels(length)]
    write(["\n".join([*sorted(filter(lexicon.is_everyday, found) if everyday else found), ""])])
