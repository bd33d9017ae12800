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
from bot.errors import InputError
from bot.hosting.logs import start_logging
from bot.hosting.process import run_until_stopped
from bot.locales import _
from bot.storage import copies
from bot.storage.errors import UnusableError
from bot.storage.files import FILE_NAME


@click.command(
    help=_("Connect the bot to Discord. Reads DISCORD_TOKEN from the environment or .env.")
)
def run() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):  # Until the event loop takes over.
        signal.signal(number, lambda number, frame: sys.exit(0))
    from bot.hosting.serve import serve

    settings = load_settings()
    start_logging(settings.log_level, settings.token.get_secret_value())
    try:
        serve(settings)
    except (ConnectionError, UnusableError) as error:  # Status 1, so that it is started again.
        raise SystemExit(str(error)) from None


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
        raise InputError("The demo needs SimCord: pip install 'simcord[preview]==3.2.1'")
    from bot.chat.demo import serve_demo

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
        raise InputError(f"{file} is a folder. Name the file, such as {file}backup.db.")
    copies.back_up(load_settings().data_dir, Path(file))
    print(f"Backed up to {file}")


@click.command(
    help=_(
        "Check a backup, and put it in place of the database, which is kept. Stop the bot first."
    )
)
@click.argument("file", type=Path)
def restore(file: Path) -> None:
    folder = load_settings().data_dir
    kept = copies.restore(folder, file, int(time.time()))
    print(f"Restored {file} to {folder / FILE_NAME}")
    if kept:
        print(f"The database that it replaced is now {kept}")
