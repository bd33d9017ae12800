"""Loading the word lists that a command is given."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from typer import Option

from bot.cli.output import warn
from bot.core.lexicon import Lexicon
from bot.core.phrases import quoted
from bot.core.reader import Progress, ReadOptions
from bot.sources.english import english
from bot.sources.files import lexicon_of, read_word_files

LONG_READ = 2**20  # Bytes.

WordsOption = Annotated[
    list[str] | None,
    Option(
        "--words",
        metavar="PATH",
        help="A word list, a folder of them, or - for standard input. Repeat to merge.",
    ),
]
ColumnOption = Annotated[
    str | None,
    Option(metavar="NAME", help="Where a list's words are: a column's name or number, or all."),
]
EncodingOption = Annotated[
    str | None, Option(metavar="NAME", help="A list's encoding, such as cp1251.")
]
SheetOption = Annotated[
    str | None, Option(metavar="NAME", help="The sheet of an .xlsx list, by name or number.")
]


def load_lexicon(
    paths: list[str] | None, column: str | None, encoding: str | None, sheet: str | None
) -> Lexicon:
    if not paths:
        return english()
    lists = read_word_files(paths, ReadOptions(column, encoding, sheet), _progress_bar)
    for name, words in lists.items():
        for line in words.report():
            warn(f"{name}: {line.render(quoted)}")
    return lexicon_of(lists.values())


@contextmanager
def _progress_bar(name: str, size: int) -> Iterator[Progress | None]:
    if size < LONG_READ or not sys.stderr.isatty():
        yield None
        return
    from rich import console, markup, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(f"Reading {markup.escape(name)}", total=None)
        yield lambda done: bar.update(task, total=1, completed=done)
