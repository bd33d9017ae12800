"""`wordladder define`."""

import click

from bot.chat.markup import definition_url
from bot.cli.loading import load_lexicon, reading_options, words_option
from bot.cli.output import json_option, warn, write_json, write_line
from bot.features.solver.rules import definition_of
from bot.features.solver.wording import credit, why_no_meaning
from bot.locales import _
from bot.sources.meanings import meaning_of
from bot.wording.style import quoted


@click.command(help=_("Print what WORD means."))
@click.argument("word")
@words_option
@json_option(_("Print JSON."))
@reading_options
def define(word: str, paths: tuple[str, ...], as_json: bool, **reading: str | None) -> None:
    found = definition_of(word, meaning_of, load_lexicon(paths, **reading))
    url = None if found.is_rude else definition_url(found.word, found.language)
    if as_json:
        write_json({"word": found.word, "meaning": found.meaning, "url": url})
    else:
        if found.meaning:
            write_line(f"{found.word}: {found.meaning}")
        if url:
            write_line(url)
    warn(credit() if found.meaning else why_no_meaning(found, quoted))
