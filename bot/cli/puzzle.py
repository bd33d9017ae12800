"""`wordladder puzzle`."""

from itertools import islice
from random import Random

import click

from bot.cli.loading import load_lexicon, reading_options, words_option
from bot.cli.output import json_option, write, write_json
from bot.engine.puzzles.fairness import PARS
from bot.engine.puzzles.pool import DEFAULT_LENGTH, LENGTHS, Puzzle, PuzzlePool
from bot.engine.puzzles.themes import daily_series
from bot.engine.words import ARROW
from bot.errors import InputError
from bot.locales import _
from bot.sources.languages import shown_in_capitals


@click.command(help=_("Draw puzzles at random."))
@click.option(
    "--count", type=click.IntRange(1), default=1, metavar="N", help=_("How many puzzles to print.")
)
@click.option(
    "--length",
    type=click.IntRange(LENGTHS[0], LENGTHS[-1]),
    default=DEFAULT_LENGTH,
    metavar="L",
    help=_("The number of letters."),
)
@click.option(
    "--par",
    type=click.IntRange(PARS[0], PARS[-1]),
    metavar="P",
    help=_("The steps in the shortest ladder. Default: any par that a daily can have."),
)
@click.option("--seed", metavar="S", help=_("The same seed gives the same puzzles."))
@click.option(
    "--series",
    is_flag=True,
    help=_("Print the dailies that a new server would get, starting on a Monday."),
)
@words_option
@json_option(_("Print JSON, with the answers."))
@reading_options
def puzzle(
    count: int,
    length: int,
    par: int | None,
    seed: str | None,
    series: bool,
    paths: tuple[str, ...],
    as_json: bool,
    **reading: str | None,
) -> None:
    if series and par:
        raise InputError(_("In a series the weekday sets the par, so leave out --par."))
    rng, lexicon = Random(seed), load_lexicon(paths, **reading)
    pool = PuzzlePool(lexicon, length, rng)
    puzzles = islice(daily_series(pool, rng), count) if series else pool.draw_many(par, count, rng)
    if as_json:
        write_json([*map(_record, puzzles)])
    else:
        write(map(_line, puzzles))


def _line(puzzle: Puzzle) -> str:
    ends = (shown_in_capitals(word, puzzle.language) for word in (puzzle.start, puzzle.end))
    parts = [ARROW.join(ends), _("par {par}", par=puzzle.par), puzzle.title]
    return "  ".join(filter(None, parts)) + "\n"


def _record(puzzle: Puzzle) -> dict[str, object]:
    facts = {"start": puzzle.start, "end": puzzle.end, "par": puzzle.par}
    title = {"title": puzzle.title} if puzzle.title else {}
    return {**facts, "ladder": puzzle.ladder, "difficulty": puzzle.difficulty, **title}
