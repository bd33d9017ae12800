"""Writing to a terminal or a pipe."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import TextIO

import click

from bot.engine.words import ARROW, split_at_change
from bot.errors import InputError
from bot.locales import _
from bot.sources.languages import all_shown

BAD_INPUT = 2
JSON_FLAG = "--json"


def json_option(meaning: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(JSON_FLAG, "as_json", is_flag=True, help=meaning)


def write(pieces: Iterable[str]) -> None:
    """Streams to standard output. A reader that stops early, such as `head`, is no error."""
    try:
        sys.stdout.writelines(pieces)
        sys.stdout.flush()
    except BrokenPipeError:
        discard(sys.stdout)
    except OSError as error:
        discard(sys.stdout)
        raise InputError(_("Cannot write the output: {cause}.", cause=error.strerror)) from error


def write_line(line: str) -> None:
    write([line, "\n"])


def write_json(value: object) -> None:
    write_line(json.dumps(value, ensure_ascii=False))


def warn(message: str) -> None:
    try:
        print(message, file=sys.stderr, flush=True)
    except OSError:
        discard(sys.stderr)  # The failure cannot be reported anywhere.


def discard(stream: TextIO) -> None:
    """Discards the stream's remaining output, which Python would fail to flush at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def is_terminal() -> bool:
    """Whether someone can be asked a question. Questions go to standard error."""
    return sys.stdin.isatty() and sys.stderr.isatty()


@contextmanager
def without_echo() -> Iterator[None]:
    """Hides what is typed in the terminal, and at the end drops whatever has not been read."""
    if sys.platform == "win32":  # Its console echoes only while a program reads.
        yield
        return
    import termios

    before = termios.tcgetattr(sys.stdin)
    input_modes, output_modes, control_modes, local_modes, *rest = before
    hidden = [input_modes, output_modes, control_modes, local_modes & ~termios.ECHO, *rest]
    try:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, hidden)
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.getenv("TERM") != "dumb"


def ladder_line(ladder: Sequence[str], language: str, colour: bool) -> str:
    rungs = all_shown(ladder, language)
    if not colour:
        return ARROW.join(rungs) + "\n"
    for place, step in enumerate(pairwise(ladder), start=1):
        head, letter, _tail = split_at_change(*step)
        word, begin, end = rungs[place], len(head), len(head + letter)
        marked = click.style(word[begin:end], fg="green", bold=True, underline=True)
        rungs[place] = word[:begin] + marked + word[end:]
    return ARROW.join(rungs) + "\n"
