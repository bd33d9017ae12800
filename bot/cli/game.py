"""`wordladder puzzle` and `wordladder export`."""

import json
from random import Random
from typing import Annotated

from typer import Option

from bot.cli.output import write
from bot.core.fairness import PARS
from bot.core.puzzles import LENGTHS, Stock
from bot.core.settings import DEFAULT_LENGTH
from bot.core.words import ARROW
from bot.sources.english import english


def puzzle(
    count: Annotated[int, Option(min=1, metavar="N", help="How many, all different.")] = 1,
    length: Annotated[
        int, Option(min=LENGTHS[0], max=LENGTHS[-1], metavar="L", help="The number of letters.")
    ] = (DEFAULT_LENGTH),
    par: Annotated[
        int | None,
        Option(min=PARS[0], max=PARS[-1], metavar="P", help="Default: any that a daily may have."),
    ] = None,
    seed: Annotated[str | None, Option(metavar="S", help="Makes the draw repeatable.")] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON, with the answers.")] = False,
) -> None:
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


def export(
    server: Annotated[int, Option(min=1, max=2**63 - 1, metavar="ID", help="The server's ID.")],
) -> None:
    """Write a server's daily results as CSV. Safe while the bot runs."""
    import asyncio

    from bot.config import load_settings
    from bot.services.export import results_csv

    write([asyncio.run(results_csv(load_settings().data_dir, server))])
