"""Real processes on a real PostgreSQL. The first server is on shard 0, and FAR is on shard 1."""

import asyncio

import aiohttp
import pytest

from tests.db.relay import Relay
from tests.hosting.loopback_discord import FAR


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


@pytest.fixture
def start(server, launch, sql):
    """Starts a process for one of two shards, and waits until it serves that or stands by."""
    server.far_guilds = [FAR]

    async def start(shard, is_standby=False, takes_turns=False, **settings):
        if not takes_turns and server.logins:
            sql("DELETE FROM wordladder_notes WHERE name LIKE 'login-turn%'")
        shards = {"WORDLADDER_SHARD_COUNT": "2", "WORDLADDER_SHARDS": str(shard)}
        process = await launch("run", **shards, **settings)
        await (process.wait_for("Standing by") if is_standby else server.session())
        return process

    return start


@pytest.fixture
def both(start):
    async def both(first=None, second=None):
        processes = [await start(0, **first or {}), await start(1, **second or {})]
        await asyncio.gather(*(each.wait_for("Connected as") for each in processes))
        return processes

    return both


@pytest.fixture
async def relay(postgres):
    async with Relay(postgres) as relay:
        yield relay


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as http:
        yield http
