"""The entry point."""

import io
import sys

import typer

from bot.cli import game, hosting, lists, solve
from bot.core.errors import InputError

BAD_INPUT = 2

app = typer.Typer(
    help="Word ladders: a Discord bot, and its solver.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # They can show local variables, the token among them.
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    solve.solve,
    lists.graph,
    lists.words,
    game.puzzle,
    game.export,
    hosting.run,
    hosting.demo,
):
    app.command()(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows defaults to a code page that has no arrow.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="wordladder")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
