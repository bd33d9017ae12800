"""`wordladder puzzle` and `wordladder export`."""

import json
from random import Random

import click

from bot.cli.output import write
from bot.core.fairness import PARS
from bot.core.puzzles import LENGTHS, Stock
from bot.core.settings import DEFAULT_LENGTH
from bot.core.words import ARROW
from bot.sources.english import english


@click.command()
@click.option("--count", type=click.IntRange(1), default=1, metavar="N", help="How many.")
@click.option(
    "--length",
    type=click.IntRange(LENGTHS[0], LENGTHS[-1]),
    default=DEFAULT_LENGTH,
    metavar="L",
    help="The number of letters.",
)
@click.option(
    "--par",
    type=click.IntRange(PARS[0], PARS[-1]),
    metavar="P",
    help="Default: any that a daily may have.",
)
@click.option("--seed", metavar="S", help="Makes the draw repeatable.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with the answers.")
def puzzle(count: int, length: int, par: int | None, seed: str | None, as_json: bool) -> None:
    """Draw fair puzzles."""
    rng = Random(seed)
    puzzles = Stock(english(), length, rng).draw_many(par, count, rng)
    if as_json:
        records = [
            {"start": p.start, "end": p.end, "par": p.par, "ladder": p.ladder} for p in puzzles
        ]
        write([json.dumps(records), "\n"])
    else:
        write(f"{p.start.upper()}{ARROW}{p.end.upper()}  par {p.par}\n" for p in puzzles)


@click.command()
@click.option(
    "--server", type=click.IntRange(1, 2**63 - 1), required=True, metavar="ID", help="Its ID."
)
def export(server: int) -> None:
    """Write a server's daily results as CSV. Safe while the bot runs."""
    from bot.config import load_settings
    from bot.services.export import results_csv

    write([results_csv(load_settings().data_dir, server)])
