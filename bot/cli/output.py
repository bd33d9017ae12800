"""Writing to a terminal or a pipe."""

import os
import sys
from collections.abc import Iterable, Sequence
from itertools import pairwise

import click

from bot.engine.words import ARROW, split_at_change


def write(pieces: Iterable[str]) -> None:
    """Streams to standard output. A reader that stops early, such as `head`, is no error."""
    try:
        sys.stdout.writelines(pieces)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def warn(message: str) -> None:
    print(message, file=sys.stderr)


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def ladder_line(ladder: Sequence[str], colour: bool) -> str:
    if not colour:
        return ARROW.join(ladder) + "\n"
    rungs = [ladder[0]]
    for step in pairwise(ladder):
        head, letter, tail = split_at_change(*step)
        rungs.append(head + click.style(letter, fg="green", bold=True, underline=True) + tail)
    return ARROW.join(rungs) + "\n"
