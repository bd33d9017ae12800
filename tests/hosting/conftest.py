import asyncio
import socket
import time
from functools import partial

import pytest

from tests import databases
from tests.hosting import launcher
from tests.hosting.loopback_discord import LoopbackDiscord


@pytest.fixture
async def server():
    """A test fails if the bot broke one of Discord's rules, unless the test clears it."""
    if (until_a_new_puzzle := -time.time() % (24 * 3600)) < 30:
        await asyncio.sleep(until_a_new_puzzle)
    async with LoopbackDiscord(checks_bodies=True) as server:
        yield server
    assert server.violations == []


@pytest.fixture
def database_url():
    """SQLite, unless a module overrides this."""


@pytest.fixture
async def launch(server, tmp_path, database_url):
    processes = []

    async def launch(*arguments, **settings):
        if database_url:
            settings.setdefault("WORDLADDER_DATABASE_URL", database_url.in_full)
        processes.append(launcher.Process(server, tmp_path, *arguments, **settings))
        return processes[-1]

    yield launch
    for process in processes:
        await process.kill()


@pytest.fixture
def connect(server, launch):
    """Starts the bot, and waits until it can be spoken to."""

    async def connect(**settings):
        process = await launch("run", **settings)
        await server.session()
        return process

    return connect


@pytest.fixture
def sql(tmp_path, database_url):
    return partial(databases.sql, database_url or tmp_path / "data")


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
