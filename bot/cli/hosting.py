"""`wordladder run` and `wordladder demo`. Their imports are late so that `solve` starts fast."""

import signal
import sys
from importlib.util import find_spec
from typing import Annotated

from typer import Option

from bot.core.errors import InputError


def run() -> None:
    """Connect the bot to Discord. Reads DISCORD_TOKEN from the environment or .env."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # Until the event loop takes over.
    from bot.chat.process import run_until_stopped
    from bot.chat.session import serve
    from bot.config import load_settings

    settings = load_settings()
    try:
        run_until_stopped(serve(settings), settings.log_level, settings.token.get_secret_value())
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
    from bot.chat.process import run_until_stopped

    run_until_stopped(serve_demo(port, open_browser=not no_browser), "WARNING")
