"""`wordladder puzzle` and `wordladder export`."""

import json
from itertools import chain
from random import Random

import click

from bot.cli.output import write
from bot.engine.fairness import PARS
from bot.engine.puzzles import DEFAULT_LENGTH, LENGTHS, PuzzlePool
from bot.engine.words import ARROW
from bot.errors import InputError
from bot.locales import _
from bot.wordfiles.english import english


@click.command(help=_("Draw fair puzzles."))
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help=_("How many."))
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
    help=_("Default: any that a daily may have."),
)
@click.option("--seed", metavar="S", help=_("Makes the draw repeatable."))
@click.option("--json", "as_json", is_flag=True, help=_("Print JSON, with the answers."))
def puzzle(count: int, length: int, par: int | None, seed: str | None, as_json: bool) -> None:
    rng = Random(seed)
    puzzles = PuzzlePool(english(), length, rng).draw_many(par, count, rng)
    if as_json:
        records = [
            {"start": p.start, "end": p.end, "par": p.par, "ladder": p.ladder} for p in puzzles
        ]
        write([json.dumps(records), "\n"])
    else:
        write(
            f"{p.start.upper()}{ARROW}{p.end.upper()}  {_('par {par}', par=p.par)}\n"
            for p in puzzles
        )


@click.command(help=_("Write a server's daily results as CSV. Safe while the bot runs."))
@click.option(
    "--server", type=click.IntRange(1, 2**63 - 1), required=True, metavar="ID", help=_("Its ID.")
)
def export(server: int) -> None:
    from bot.config import load_settings
    from bot.features.scores.service.export import stream_results
    from bot.hosting.messages import explaining_data_errors

    with explaining_data_errors(_("Cannot read the database")):
        pieces = stream_results(load_settings().location, server)
        if (header := next(pieces, None)) is None:
            raise InputError(_("Server {id} has had no daily puzzle. Is that its ID?", id=server))
        write(chain([header], pieces))
