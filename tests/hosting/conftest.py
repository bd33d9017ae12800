import asyncio
import socket
import time
from functools import partial

import pytest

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
async def launch(server, tmp_path):
    processes = []

    async def launch(*arguments, **settings):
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
def sql(tmp_path):
    return partial(launcher.sql, tmp_path)


@pytest.fixture
def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
