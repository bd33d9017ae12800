"""A loopback relay in front of PostgreSQL, so that one client's network can fail."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, postgres):
        self._postgres = postgres
        self._is_flowing = asyncio.Event()
        self._is_refusing = False
        self.links = set()

    async def __aenter__(self):
        self._is_flowing.set()
        self._server = await asyncio.start_server(self._link, "127.0.0.1", 0)
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.cut()

    def to(self, url):
        port = self._server.sockets[0].getsockname()[1]
        return self._postgres.url(url.place.partition("/")[2], port)

    def go_silent(self):
        self._is_flowing.clear()

    def cut(self):
        self._is_refusing = True
        for task in self.links:
            task.cancel()

    def mend(self):
        self._is_refusing = False
        self._is_flowing.set()

    async def _link(self, from_client, to_client):
        self.links.add(task := asyncio.current_task())
        writers = [to_client]
        try:
            with suppress(OSError, asyncio.CancelledError):
                if not self._is_refusing:
                    from_server, to_server = await asyncio.open_connection(
                        "127.0.0.1", self._postgres.port
                    )
                    writers.append(to_server)
                    await asyncio.gather(
                        self._pass_on(from_client, to_server), self._pass_on(from_server, to_client)
                    )
        finally:
            self.links.discard(task)
            for writer in writers:
                writer.close()

    async def _pass_on(self, reader, writer):
        while data := await reader.read(65536):
            await self._is_flowing.wait()
            writer.write(data)
        await self._is_flowing.wait()
        writer.close()
