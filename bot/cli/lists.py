"""`wordladder graph` and `wordladder words`, and loading the lists that any command is given."""

import json
from typing import Annotated

from typer import Argument, Option

from bot.cli.output import warn, write
from bot.core import export
from bot.core.lexicon import Lexicon
from bot.core.phrases import quoted
from bot.sources.english import english
from bot.sources.files import read_word_files

EXAMPLES_OF_SKIPPED = 3

WordsOption = Annotated[
    list[str] | None,
    Option(
        "--words",
        metavar="PATH",
        help="A word list, a folder of them, or - for standard input. Repeat to merge.",
    ),
]


def load_lexicon(paths: list[str] | None) -> Lexicon:
    if not paths:
        return english()
    merged: set[str] = set()
    for name, file in read_word_files(paths):
        merged |= file.words
        if file.guessed_encoding:
            warn(f"{name}: not UTF-8, so read as Windows-1252. Check its accented letters.")
        for reason, entries in file.skipped.items():
            examples = ", ".join(map(quoted, entries[:EXAMPLES_OF_SKIPPED]))
            more = ", …" if len(entries) > EXAMPLES_OF_SKIPPED else ""
            warn(f"{name}: skipped {len(entries):,} ({reason}): {examples}{more}")
    return Lexicon.of(merged)


def graph(
    length: Annotated[int, Option(min=1, metavar="N", help="The number of letters.")],
    paths: WordsOption = None,
    stats: Annotated[bool, Option("--stats", help="Print counts instead of the graph.")] = False,
) -> None:
    """Write the graph of one word length as D3 node-link JSON."""
    links = export.public_links(load_lexicon(paths), length)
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
) -> None:
    """Print the words as the bot reads them, sorted, one a line."""
    lexicon = load_lexicon(paths)
    found = [word for length in lexicon.lengths for word in lexicon.levels(length)]
    write(f"{word}\n" for word in sorted(found) if not everyday or lexicon.is_everyday(word))
