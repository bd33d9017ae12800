import logging
from contextlib import AsyncExitStack

import pytest

from tests.chat.world import World


@pytest.fixture
async def open_world(tmp_path, caplog):
    """Starts the real bot in SimCord. A test fails if the bot logged an error it did not claim."""
    async with AsyncExitStack() as stack:

        async def open_world(**options):
            return await stack.enter_async_context(World.open(tmp_path, caplog, **options))

        yield open_world
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))


@pytest.fixture
async def world(open_world):
    return await open_world()
