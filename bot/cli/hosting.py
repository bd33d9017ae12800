"""The operator's commands. Their imports are late so that `solve` starts fast."""

import signal
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from bot.cli.output import write
from bot.core.errors import InputError


def run() -> None:
    """Connect the bot to Discord. Reads DISCORD_TOKEN from the environment or .env."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # Until the event loop takes over.
    from bot.config import load_settings
    from bot.hosting.logs import start_logging
    from bot.hosting.process import run_until_stopped
    from bot.hosting.service import serve

    settings = load_settings()
    start_logging(settings.log_level, settings.token.get_secret_value())
    try:
        run_until_stopped(serve(settings))
    except ConnectionError as error:
        raise SystemExit(str(error)) from None


def demo(
    port: Annotated[
        int, Option(min=0, max=65535, metavar="N", help="The loopback port. Default: any free one.")
    ] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Try the bot in a simulated Discord in the browser. Needs no token."""
    if not all(map(find_spec, ["simcord", "markdown_it", "linkify_it", "regex"])):
        raise InputError("The demo needs SimCord: pip install 'simcord[preview]==3.2.1'")
    from bot.chat.demo import serve_demo
    from bot.hosting.logs import start_logging
    from bot.hosting.process import run_until_stopped

    start_logging("WARNING")
    run_until_stopped(serve_demo(port, open_browser=not no_browser))


def doctor() -> None:
    """Check the token, intent, data folder, database and word lists. Safe while the bot runs."""
    import asyncio

    from bot.config import load_settings
    from bot.hosting.doctor import examine

    async def is_well() -> bool:
        verdicts = []
        async for subject, verdict, text in examine(load_settings()):
            mark = {True: "ok", False: "FAIL", None: "skip"}[verdict]
            write([f"{mark:4}  {subject}: ", text.replace("\n", "\n      "), "\n"])
            verdicts.append(verdict)
        return all(verdicts)

    raise Exit(0 if asyncio.run(is_well()) else 1)


def backup(file: Annotated[Path, Argument(metavar="FILE", help="Where to write it.")]) -> None:
    """Copy the database to one file. Safe while the bot runs."""
    import asyncio

    from bot.config import load_settings
    from bot.storage.copies import back_up

    asyncio.run(back_up(load_settings().data_dir, file))
    print(f"Backed up to {file}")


def restore(file: Annotated[Path, Argument(metavar="FILE", help="A backup.")]) -> None:
    """Check a backup, and put it in place of the database, which is kept. Stop the bot first."""
    import asyncio
    import time

    from bot.config import load_settings
    from bot.storage import copies

    kept = asyncio.run(copies.restore(load_settings().data_dir, file, int(time.time())))
    print(f"Restored {file}." + (f" The database that it replaced is now {kept}" if kept else ""))
