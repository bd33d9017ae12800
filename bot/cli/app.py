"""The entry point."""

import io
import os
import re
import sys
from contextlib import suppress
from importlib import import_module

import click

from bot.cli.output import BAD_INPUT, JSON_FLAG, discard, warn, write_json
from bot.errors import (
    InputError,
    LengthMismatchError,
    NoPuzzleError,
    UnknownWordError,
    UsageError,
    WordListError,
)
from bot.locales import _
from bot.wording.errors import explain
from bot.wording.style import COMMAND_LINE

_MODULES = {
    **dict.fromkeys(["solve", "neighbors"], "solve"),
    "define": "define",
    "graph": "graph",
    "words": "words",
    "puzzle": "puzzle",
    "export": "export",
    "init": "init",
    **dict.fromkeys(["run", "demo", "doctor", "backup", "restore"], "hosting"),
    "copy-database": "copy_database",
    "user": "users",
}
_LIKE_A_TOKEN = re.compile(r"[\w-]{20,}\.[\w-]{6,}\.[\w-]{20,}")
# Scripts depend on these codes, so do not change them.
_ERROR_CODES = [
    (UnknownWordError, "unknown_word"),
    (LengthMismatchError, "length_mismatch"),
    (WordListError, "bad_word_list"),
    (NoPuzzleError, "no_puzzle"),
    (UsageError, "usage"),
    (click.UsageError, "usage"),
]


class _Commands(click.Group):
    """Imports only the command that is used, so that `solve` starts quickly."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:  # click goes on to print it on standard error.
            message, tokens_hidden = _LIKE_A_TOKEN.subn("[token]", error.format_message())
            _report_as_json(error, message)
            if tokens_hidden:
                raise click.UsageError(message, error.ctx) from None
            raise

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_MODULES]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"bot.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name.replace("-", "_"))
        return command


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=_("Word ladders: a Discord bot, and its solver."),
)
@click.version_option(package_name="discord-word-ladder", message="%(version)s")
def app() -> None:
    pass


def main() -> None:
    # We do no linear algebra, and numpy would start a thread for it on every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _replace_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows defaults to a code page that has no arrow.
            stream.reconfigure(encoding="utf-8", errors="replace", newline="")
    try:
        app(prog_name="wordladder")
    except InputError as error:
        warn(message := explain(error, COMMAND_LINE))
        _report_as_json(error, message)
        sys.exit(BAD_INPUT)
    except OSError as error:  # As when click prints the help to a full disk.
        discard(sys.stdout)
        warn(_("Cannot read or write: {cause}.", cause=error))
        sys.exit(BAD_INPUT)


def _report_as_json(error: Exception, message: str) -> None:
    """The arguments may not have been parsed, so this looks for the flag itself."""
    if JSON_FLAG in sys.argv:
        code = next((code for kind, code in _ERROR_CODES if isinstance(error, kind)), "bad_input")
        with suppress(InputError):  # The output itself may be what failed.
            write_json({"error": {"code": code, "message": message}})


def _replace_closed_streams() -> None:
    """Python gives None for a closed stream. Its replacement fails with an OSError."""
    if sys.stdin is None:
        sys.stdin = os.fdopen(os.open(os.devnull, os.O_WRONLY), "r")
    if sys.stdout is None:
        sys.stdout = os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    if sys.stderr is None:
        sys.stderr = os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
