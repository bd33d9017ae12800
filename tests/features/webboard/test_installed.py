"""A game on an installed copy of the bot. `.ci/packaging` names each copy that it makes."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.features.webboard.rig import COLD_TO_WARM
from tests.hosting.launcher import FROM_SCRATCH


@pytest.fixture
def installed_python(tmp_path):
    environment = os.environ.get("WORDLADDER_TEST_INSTALLED")
    if not environment:
        pytest.skip("WORDLADDER_TEST_INSTALLED names no virtual environment")
    python = Path(environment) / "bin" / "python"
    command = [python, "-c", "import bot; print(bot.__file__)"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).startswith(environment)
    return python


async def test_an_installed_bot_answers_in_chat_and_serves_a_whole_game(
    installed_python, idle_host, open_board
):
    host = idle_host
    await host.start(program=FROM_SCRATCH, python=installed_python)
    await host.rig()
    player = await open_board(link := await host.link())

    await player.step(*COLD_TO_WARM[1:])

    await player.sees("A perfect climb")
    assert host.stored_moves(link) == COLD_TO_WARM[1:]
    assert "10 points" in await host.server.slash("daily")
    # A search with edits is done in a worker, which has to find the installed package too.
    assert "PLANE → PLANET" in await host.server.say("!ladder plane planet edits")
    assert await host.process.stop() == 0
