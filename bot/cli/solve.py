"""`wordladder solve`."""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from bot.cli.loading import ColumnOption, EncodingOption, SheetOption, WordsOption, load_lexicon
from bot.cli.output import ladder_line, wants_colour, warn, write
from bot.core.errors import InputError
from bot.core.phrases import counted, quoted
from bot.core.query import Query, one_word, split_words
from bot.core.route_map import route_map
from bot.core.solver import Solution

NO_LADDER = 1
DEFAULT_LONGER_LIMIT = 20


def solve(
    start: Annotated[str, Argument(metavar="START", help="The first word.")],
    end: Annotated[str, Argument(metavar="END", help="The last word.")],
    wordlist: Annotated[
        str | None, Argument(metavar="WORDLIST", help="Default: the built-in words.")
    ] = None,
    paths: WordsOption = None,
    show_all: Annotated[bool, Option("--all", help="All shortest ladders, best first.")] = False,
    longer: Annotated[
        bool, Option("--longer", help="Go on to longer ladders: 20 in all, or --limit.")
    ] = False,
    limit: Annotated[int | None, Option(min=1, metavar="N", help="Print up to N ladders.")] = None,
    everyday: Annotated[bool, Option("--everyday", help="Use everyday words only.")] = False,
    edits: Annotated[bool, Option("--edits", help="A step may add or drop a letter.")] = False,
    avoid: Annotated[
        list[str] | None, Option(metavar="WORD,WORD", help="Words to leave out.")
    ] = None,
    via: Annotated[list[str] | None, Option(metavar="WORD", help="A word to pass through.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON.")] = False,
    image: Annotated[
        Path | None, Option(metavar="FILE", help="Draw the map of shortest ladders as a PNG.")
    ] = None,
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    sheet: SheetOption = None,
) -> None:
    """Find the shortest ladder between two words."""
    if wordlist and wordlist.isalpha() and not Path(wordlist).exists():
        raise InputError(
            f"A third argument is a word list, and there is no file {quoted(wordlist)}. "
            "Give two words, then options: cold warm --everyday --avoid cord,card"
        )
    if image == Path("-"):
        raise InputError("--image needs a file name, such as map.png.")
    if image and image.suffix.lower() not in ("", ".png"):
        raise InputError(f"The map is a PNG picture: name it {image.with_suffix('.png')}.")
    query = Query(
        one_word(start, "the start"),
        one_word(end, "the end"),
        everyday,
        edits,
        tuple(split_words(" ".join(avoid or ()))),
        None if via is None else one_word(" ".join(via), "--via"),
    )
    paths = [*([] if wordlist is None else [wordlist]), *(paths or [])]
    lexicon = load_lexicon(paths, column, encoding, sheet)
    solution = Solution(lexicon, query)
    for word in query.avoid:
        if word not in lexicon:
            warn(f"{quoted(word)} is not in the word list, so there is no need to avoid it.")
    if image and solution.count:
        _save_map(solution, query.options, image)

    default_limit = DEFAULT_LONGER_LIMIT if longer else sys.maxsize if show_all else 1
    ladders = islice(
        solution.longer() if longer else solution.ladders(),
        min(limit or default_limit, sys.maxsize),
    )
    write(_as_json(query, solution, ladders) if as_json else _as_text(solution, ladders))
    if not solution.count:
        warn(solution.explain())
        raise Exit(NO_LADDER)


def _as_text(solution: Solution, ladders: Iterable[list[str]]) -> Iterator[str]:
    if solution.steps is None:
        return
    steps, colour = solution.steps, wants_colour()
    yield f"{counted(steps, 'step')}, {counted(solution.count, 'shortest ladder')}\n"
    for ladder in ladders:
        if len(ladder) - 1 > steps:
            steps = len(ladder) - 1
            yield f"\n{counted(steps, 'step')}\n"
        yield ladder_line(ladder, colour)


def _as_json(query: Query, solution: Solution, ladders: Iterable[list[str]]) -> Iterator[str]:
    """In pieces, because all the ladders may not fit in memory."""
    facts = {"start": query.start, "end": query.end, "steps": solution.steps}
    head = json.dumps({**facts, "count": solution.count, "ladders": []}, ensure_ascii=False)
    yield head.removesuffix("]}")
    for number, ladder in enumerate(ladders):
        yield (", " if number else "") + json.dumps(ladder, ensure_ascii=False)
    yield "]}\n"


def _save_map(solution: Solution, options: str, path: Path) -> None:
    from bot.render.route_map import draw_route_map  # Pillow stays off the usual path.

    try:
        path.write_bytes(draw_route_map(route_map(solution, options)))
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
