"""Listening on a port, with a limit on connections and a clear error if the port is taken."""

import asyncio
import socket
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from functools import partial

from aiohttp import web

from bot.errors import InputError
from bot.locales import _

MOST_CONNECTIONS = 20_000
# With the usual 100, a crowd that connects at once waits whole seconds or is cut off.
MOST_WAITING_TO_CONNECT = 2048
CONNECTIONS_PER_TURN = 16
# A connection that has sent no whole request for this long is closed.
IDLE_TIMEOUT = 30


async def listen(runner: web.AppRunner, host: str, port: int | None, *, settings: str) -> None:
    """`settings` is the prefix of the host and port settings, such as WORDLADDER_WEB."""
    with _explaining_failure(host, port, settings):
        await web.TCPSite(runner, host, port).start()


@asynccontextmanager
async def listening_in_public(
    runner: web.AppRunner, host: str, port: int, *, settings: str
) -> AsyncIterator[None]:
    """Does what `listen` does, but drops the connections that are over the limit."""
    server, most = runner.server, _most_connections()
    assert server

    def accept() -> asyncio.Protocol:
        return server() if len(server.connections) < most else _Dropped()

    loop = asyncio.get_running_loop()
    listen_on = partial(loop.create_server, accept, backlog=MOST_WAITING_TO_CONNECT)
    with _explaining_failure(host, port, settings):
        listener = await listen_on(host, port)
    listeners = [listener]
    try:
        # uvloop's listener accepts one connection in a turn of the loop, too few when it is busy.
        if not isinstance(loop, asyncio.BaseEventLoop):
            for shared in [*listener.sockets] * (CONNECTIONS_PER_TURN - 1):
                copy = socket.socket(fileno=socket.dup(shared.fileno()))
                listeners.append(await listen_on(sock=copy))
        yield
    finally:
        for each in listeners:
            each.close()


class _Dropped(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


def _most_connections() -> int:
    """Leaves a quarter of the files that the process may open for Discord and the database."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    files, _hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if files == resource.RLIM_INFINITY:
        return MOST_CONNECTIONS
    return min(MOST_CONNECTIONS, files * 3 // 4)


@contextmanager
def _explaining_failure(host: str, port: int | None, settings: str) -> Iterator[None]:
    try:
        yield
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
