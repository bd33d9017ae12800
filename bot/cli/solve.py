"""`wordladder solve` and `wordladder neighbors`."""

import json
import sys
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import click

from bot.cli.loading import load_lexicon, reading_options, words_option
from bot.cli.output import (
    json_option,
    ladder_line,
    wants_colour,
    warn,
    write,
    write_json,
)
from bot.engine import solver
from bot.engine.query import Query, query_from
from bot.engine.solver import Solution
from bot.engine.tokens import cased_for, one_word, spelled_for
from bot.engine.words import ENGLISH
from bot.errors import InputError
from bot.locales import _, amounts
from bot.sources.languages import all_shown
from bot.wording.obstacles import why_no_ladder
from bot.wording.style import quoted

NO_LADDER = 1
DEFAULT_LONGER_LIMIT = 20


@click.command(
    help=_("Find the shortest ladder between two words, in WORDLIST or the built-in words.")
)
@click.argument("start")
@click.argument("end")
@click.argument("wordlist", required=False)
@words_option
@click.option("--all", "show_all", is_flag=True, help=_("All shortest ladders, best first."))
@click.option(
    "--longer", is_flag=True, help=_("Include longer ladders too, up to 20 in all or --limit.")
)
@click.option("--limit", type=click.IntRange(1), metavar="N", help=_("Print up to N ladders."))
@click.option("--everyday", is_flag=True, help=_("Use everyday words only."))
@click.option("--edits", is_flag=True, help=_("A step may add or drop a letter."))
@click.option("--avoid", multiple=True, metavar="WORD,WORD", help=_("Words to leave out."))
@click.option("--via", multiple=True, metavar="WORD", help=_("A word to pass through."))
@json_option(_("Print JSON."))
@click.option(
    "--image", type=Path, metavar="FILE", help=_("Draw the shortest ladders as a PNG map.")
)
@reading_options
def solve(
    start: str,
    end: str,
    wordlist: str | None,
    paths: tuple[str, ...],
    show_all: bool,
    longer: bool,
    limit: int | None,
    everyday: bool,
    edits: bool,
    avoid: tuple[str, ...],
    via: tuple[str, ...],
    as_json: bool,
    image: Path | None,
    **reading: str | None,
) -> None:
    if wordlist and wordlist.isalpha() and not Path(wordlist).exists():
        raise InputError(
            _(
                "A third argument must be a word list, but there is no file {name}. "
                "Give two words, then options: cold warm --everyday --avoid cord,card",
                name=quoted(wordlist),
            )
        )
    if image == Path("-"):
        raise InputError(_("--image needs a file name, such as map.png."))
    if image and image.suffix.lower() not in ("", ".png"):
        png = image.with_suffix(".png")
        raise InputError(_("The map is a PNG picture: name it {name}.", name=png))

    def read_query(language: str) -> Query:
        cased = partial(cased_for, language)
        stop = cased(" ".join(via)) if via else None
        return query_from(cased(start), cased(end), everyday, edits, cased(" ".join(avoid)), stop)

    read_query(ENGLISH)  # Report a mistake before reading a long list.
    if wordlist is not None:
        paths = (wordlist, *paths)
    lexicon = load_lexicon(paths, **reading)
    query = read_query(lexicon.language).respelled(partial(spelled_for, lexicon))
    solution = Solution(lexicon, query)
    for word in query.avoid:
        if word not in lexicon:
            warn(
                _(
                    "{word} is not in the word list, so there is no need to avoid it.",
                    word=quoted(word),
                )
            )
    if image and solution.count:
        _save_map(solution, query.options, image)

    default_limit = sys.maxsize if show_all else 1
    if longer:
        default_limit = DEFAULT_LONGER_LIMIT
    ladders = islice(
        solution.longer() if longer else solution.ladders(),
        min(limit or default_limit, sys.maxsize),
    )
    write(_as_json(query, solution, ladders) if as_json else _as_text(solution, ladders))
    if not solution.count:
        warn(why_no_ladder(solution.obstacle(), quoted))
        sys.exit(NO_LADDER)


@click.command(help=_("Print the words one step from WORD."))
@click.argument("word")
@words_option
@json_option(_("Print JSON."))
@reading_options
def neighbors(word: str, paths: tuple[str, ...], as_json: bool, **reading: str | None) -> None:
    lexicon = load_lexicon(paths, **reading)
    word = spelled_for(lexicon, one_word(cased_for(lexicon.language, word), "neighbors"))
    found = solver.neighbors(lexicon, word)
    if as_json:
        write_json({"word": word, "neighbors": found})
    else:
        write(f"{each}\n" for each in all_shown(found, lexicon.language))
    if not found:
        warn(_("No word is one step from {word}.", word=quoted(word)))


def _as_text(solution: Solution, ladders: Iterable[list[str]]) -> Iterator[str]:
    if solution.steps is None:
        return
    steps, colour = solution.steps, wants_colour()
    yield f"{amounts.steps(steps)}, {amounts.shortest_ladders(solution.count)}\n"
    for ladder in ladders:
        if len(ladder) - 1 > steps:
            steps = len(ladder) - 1
            yield f"\n{amounts.steps(steps)}\n"
        yield ladder_line(ladder, solution.language, colour)


def _as_json(query: Query, solution: Solution, ladders: Iterable[list[str]]) -> Iterator[str]:
    """Yields the JSON in pieces, because all the ladders may not fit in memory."""
    facts = {"start": query.start, "end": query.end, "steps": solution.steps}
    head = json.dumps({**facts, "count": solution.count, "ladders": []}, ensure_ascii=False)
    yield head.removesuffix("]}")
    for number, ladder in enumerate(ladders):
        yield (", " if number else "") + json.dumps(ladder, ensure_ascii=False)
    yield "]}\n"


def _save_map(solution: Solution, options: str, path: Path) -> None:
    from bot.engine.route_map import route_map
    from bot.render.route_map import draw_route_map  # Pillow is slow to import.

    try:
        path.write_bytes(draw_route_map(route_map(solution, options)))
    except OSError as error:
        message = _("Cannot write {path}: {cause}.", path=path, cause=error.strerror)
        raise InputError(message) from error
