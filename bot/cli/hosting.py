"""The operator's commands. Those that need discord.py import it late, since that is slow."""

import asyncio
import os
import signal
import sys
import time
from importlib.util import find_spec
from pathlib import Path

import click

from bot.cli.output import write
from bot.config import load_settings
from bot.db import copies
from bot.db.errors import DataError, DataFault
from bot.db.files import FILE_NAME
from bot.errors import InputError
from bot.hosting.logs import start_logging
from bot.hosting.messages import explain_data_error, explaining_data_errors, restore_advice
from bot.hosting.process import run_until_stopped
from bot.locales import _


@click.command(
    help=_("Connect the bot to Discord. Reads DISCORD_TOKEN from the environment or .env.")
)
def run() -> None:
    # These handlers apply until the event loop installs its own.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, frame: sys.exit(0))
    from bot.hosting.serve import serve

    settings = load_settings()
    start_logging(settings.log_level, settings.token.get_secret_value())
    try:
        serve(settings)
    except ConnectionError as error:  # Exits with status 1, so that the bot is restarted.
        raise SystemExit(str(error)) from None
    except DataError as error:
        message = explain_data_error(error)
        raise (SystemExit(message) if error.is_temporary else InputError(message)) from None


@click.command(help=_("Try the bot in a simulated Discord in the browser. Needs no token."))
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
    from bot.hosting.demo import serve_demo

    start_logging("WARNING")
    # SimCord needs the standard loop.
    run_until_stopped(serve_demo(port, open_browser=not no_browser), asyncio.new_event_loop)


@click.command(
    help=_(
        "Check the token, intent, data folder, database and word lists. Safe while the bot runs."
    )
)
def doctor() -> None:
    from bot.hosting.doctor import examine

    verdicts = []
    for subject, verdict, text in examine(load_settings()):
        mark = {True: "ok", False: "FAIL", None: "skip"}[verdict]
        write([f"{mark:4}  {subject}: ", text.replace("\n", "\n      "), "\n"])
        verdicts.append(verdict)
    sys.exit(0 if all(verdicts) else 1)


@click.command(help=_("Copy the database to FILE. Safe while the bot runs."))
@click.argument("file")
def backup(file: str) -> None:
    if file.endswith(("/", os.sep)):
        raise InputError(explain_data_error(DataError(DataFault.TARGET_IS_FOLDER, Path(file))))
    advice = f"{_('No backup was made.')} {restore_advice()}"
    with explaining_data_errors(_("Cannot back up to {file}", file=file), advice):
        copies.back_up(load_settings().data_dir, Path(file))
    print(_("Backed up to {file}", file=file))


@click.command(
    help=_(
        "Check a backup, and put it in place of the database, which is kept. Stop the bot first."
    )
)
@click.argument("file", type=Path)
def restore(file: Path) -> None:
    folder = load_settings().data_dir
    advice = _("Nothing was changed. Try another backup.")
    with explaining_data_errors(_("Cannot restore {file}", file=file), advice):
        kept = copies.restore(folder, file, int(time.time()))
    print(_("Restored {file} to {path}", file=file, path=folder / FILE_NAME))
    if kept:
        print(_("The database that it replaced is now {path}", path=kept))
