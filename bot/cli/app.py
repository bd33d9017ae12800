"""The entry point."""

import io
import sys
from typing import Annotated

import typer

from bot.cli import game, hosting, lists, solve
from bot.core.errors import InputError

BAD_INPUT = 2

app = typer.Typer(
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
    hosting.doctor,
    hosting.backup,
    hosting.restore,
):
    app.command()(command)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("discord-word-ladder"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version and exit.")
    ] = False,
) -> None:
    """Word ladders: a Discord bot, and its solver."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows defaults to a code page that has no arrow.
            stream.reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        app(prog_name="wordladder")
    except InputError as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
