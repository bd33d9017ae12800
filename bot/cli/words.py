"""`wordladder words`."""

import click

from bot.cli.loading import load_lexicon, reading_options
from bot.cli.output import write
from bot.locales import _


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
