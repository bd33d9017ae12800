"""Loading the word lists that a command is given."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import click

from bot.cli.output import warn
from bot.engine.lexicon import Lexicon
from bot.engine.words import ENGLISH
from bot.locales import _
from bot.sources.languages import CODES, built_in, language_of
from bot.wording.style import COMMAND_LINE

Command = Callable[..., None]

LONG_READ = 2**20  # Bytes.

words_option = click.option(
    "--words",
    "paths",
    multiple=True,
    metavar="PATH",
    help=_("A word list, a folder of them, or - for standard input. Repeat to merge."),
)


def reading_options(command: Command) -> Command:
    """Adds the options for reading a word list, which the command passes to `load_lexicon`."""
    for name, meaning in [
        ("--sheet", _("The sheet of an .xlsx list, by name or number.")),
        ("--encoding", _("A list's encoding, such as cp1251.")),
        ("--column", _('The column that holds a list\'s words: its name, its number, or "all".')),
    ]:
        command = click.option(name, metavar="NAME", help=meaning)(command)
    return click.option(
        "--language",
        type=click.Choice(CODES, case_sensitive=False),
        help=_("The language of the built-in words, or of the word list that you give."),
    )(command)


def load_lexicon(
    paths: Sequence[str],
    column: str | None,
    encoding: str | None,
    sheet: str | None,
    language: str | None,
) -> Lexicon:
    if not paths:
        return built_in(language or ENGLISH)
    # These are slow to import, and the built-in words need none of them.
    from bot.sources.merging import in_letters_of, lexicon_of
    from bot.sources.paths import read_word_files
    from bot.wordfiles.options import ReadOptions
    from bot.wording.wordfiles import file_name, report_lines

    lists = read_word_files(paths, ReadOptions(column, encoding, sheet), _progress_bar)
    for name, words in lists.items():
        for line in report_lines(words.report, COMMAND_LINE):
            warn(f"{file_name(name)}: {line}")
    if language:
        return lexicon_of([in_letters_of(language_of(language), each) for each in lists.values()])
    return lexicon_of(lists.values())


@contextmanager
def _progress_bar(name: str, size: int) -> Iterator[Callable[[float], None] | None]:
    if size < LONG_READ or not sys.stderr.isatty():
        yield None
        return
    from rich import console, markup, progress

    from bot.wording.wordfiles import file_name

    label = _("Reading {name}", name=markup.escape(file_name(name)))
    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done: bar.update(task, total=1, completed=done)
