"""The operator's commands. Those that need discord.py import it late, since that is slow."""

import asyncio
import logging
import os
import signal
import sys
import time
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import NoReturn

import click

from bot.cli.output import BAD_INPUT, is_terminal, warn, write, write_line
from bot.config import load_settings, unknown_settings
from bot.db.errors import DataError, DataFault
from bot.db.sqlite import copies
from bot.db.sqlite.files import FILE_NAME
from bot.errors import InputError
from bot.hosting.logs import start_logging
from bot.hosting.messages import explain_data_error, explaining_data_errors, restore_advice
from bot.hosting.process import run_until_stopped
from bot.locales import _
from bot.wording.errors import explain
from bot.wording.style import COMMAND_LINE

log = logging.getLogger(__name__)

PG_DUMP = 'pg_dump --format=custom --file=FILE "$WORDLADDER_DATABASE_URL"'
PG_RESTORE = (
    "pg_restore --clean --if-exists --single-transaction --no-owner "
    '--dbname="$WORDLADDER_DATABASE_URL" FILE'
)


@click.command(
    help=_("Connect the bot to Discord. Reads DISCORD_TOKEN from the environment or .env.")
)
@click.option(
    "--hold",
    is_flag=True,
    help=_("After an error that a restart cannot fix, wait to be stopped instead of exiting."),
)
def run(hold: bool) -> None:
    if is_terminal() and not hold and not load_settings().token:
        from bot.cli.init import set_up

        link, _is_complete = set_up(asks=True)
        write([_("Starting the bot. Open this link to add it to a server:"), f"\n{link}\n"])
    try:
        _run()
    except InputError as error:
        if hold:
            _hold(error)
        raise


def _hold(error: InputError) -> NoReturn:
    """Docker restarts on every exit status or on none, so the only way to stay down is to idle."""
    _exit_on_signal(BAD_INPUT)
    warn(explain(error, COMMAND_LINE))
    warn(_("The bot is not running. Fix that, then restart it."))
    while True:
        time.sleep(1)


def _exit_on_signal(status: int) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, frame: sys.exit(status))


def _run() -> None:
    _exit_on_signal(0)  # This applies until the event loop installs its own handlers.
    from bot.hosting.serve import serve

    settings = load_settings()
    start_logging(settings.log_level, settings.token.get_secret_value())
    try:
        serve(settings)
    except ConnectionError as error:  # Exits with status 1, so that the bot is restarted.
        raise SystemExit(str(error)) from None
    except OSError:
        log.exception("Stopped by an error of the system")
        raise SystemExit(1) from None
    except DataError as error:
        message = explain_data_error(error)
        raise (SystemExit(message) if error.is_temporary else InputError(message)) from None


@click.command(help=_("Try the web board, and the bot in a simulated Discord. Needs no token."))
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=0,
    metavar="N",
    help=_("The loopback port. Default: any free one."),
)
@click.option("--no-browser", is_flag=True, help=_("Only print the address."))
def demo(port: int, no_browser: bool) -> None:
    if not all(map(find_spec, ["simcord", "markdown_it", "linkify_it", "regex"])):
        raise InputError(_("The demo needs SimCord: pip install 'simcord[preview]==3.2.1'"))
    from bot.hosting.demo.serve import serve_demo

    start_logging("WARNING")
    # SimCord needs the standard loop.
    run_until_stopped(serve_demo(port, open_browser=not no_browser), asyncio.new_event_loop)


@click.command(
    help=_(
        "Check the token, settings, data folder, database and word lists, and print the link that "
        "adds the bot to a server. Safe while the bot runs."
    )
)
def doctor() -> None:
    from bot.hosting.doctor.data import examine_data
    from bot.hosting.doctor.discord import examine_discord
    from bot.hosting.doctor.findings import Finding, Verdict

    settings, verdicts = load_settings(), []
    typos = [Finding(_("settings"), Verdict.WARNING, warning) for warning in unknown_settings()]
    findings = chain(typos, examine_discord(settings), examine_data(settings.location))
    for subject, verdict, text in findings:
        write([f"{verdict:4}  {subject}: ", text.replace("\n", "\n      "), "\n"])
        verdicts.append(verdict)
    sys.exit(1 if Verdict.FAILED in verdicts else 0)


@click.command(help=_("Copy the database to FILE. Safe while the bot runs."))
@click.argument("file")
def backup(file: str) -> None:
    if file.endswith(("/", os.sep)):
        raise InputError(explain_data_error(DataError(DataFault.TARGET_IS_FOLDER, Path(file))))
    folder = _sqlite_folder(
        _("The data is on PostgreSQL, so back it up with pg_dump: {command}", command=PG_DUMP)
    )
    advice = f"{_('No backup was made.')} {restore_advice()}"
    with explaining_data_errors(_("Cannot back up to {file}", file=file), advice):
        copies.back_up(folder, Path(file))
    write_line(_("Backed up to {file}", file=file))


@click.command(
    help=_(
        "Check a backup, then replace the database with it. The old database is kept. "
        "Stop the bot first."
    )
)
@click.argument("file", type=Path)
def restore(file: Path) -> None:
    folder = _sqlite_folder(
        _(
            "The data is on PostgreSQL, so stop every process and use pg_restore: {command}",
            command=PG_RESTORE,
        )
    )
    advice = _("Nothing was changed. Try another backup.")
    with explaining_data_errors(_("Cannot restore {file}", file=file), advice):
        kept = copies.restore(folder, file, int(time.time()))
    write_line(_("Restored {file} to {path}", file=file, path=folder / FILE_NAME))
    if kept:
        write_line(_("The database that it replaced is now {path}", path=kept))


def _sqlite_folder(refusal_on_postgres: str) -> Path:
    settings = load_settings()
    if settings.database_url:
        raise InputError(refusal_on_postgres)
    return settings.data_dir
