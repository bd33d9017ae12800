"""Opening a port that the host chose."""

from aiohttp import web

from bot.errors import InputError
from bot.locales import _


async def listen(runner: web.AppRunner, host: str, port: int | None, *, settings: str) -> None:
    """`settings` is how the names of the two settings begin, such as WORDLADDER_WEB."""
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        message = _(
            "Cannot listen on {host}, port {port}: {cause}. "
            "Change {settings}_PORT or {settings}_HOST.",
            host=host,
            port=port,
            cause=error.strerror,
            settings=settings,
        )
        raise InputError(message) from error
