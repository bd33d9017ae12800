"""A game, a race and the packaged data on an installed copy of the bot.

`.ci/packaging` names each copy that it makes.
"""

import json
import os
import subprocess
from pathlib import Path

import pytest

from bot.sources.languages import CODES, built_in
from tests.features.races.web.party import WebParty
from tests.features.webboard.rig import BOB, COLD_TO_WARM
from tests.hosting.launcher import FROM_SCRATCH, until
from tests.hosting.payloads import ALICE


@pytest.fixture
def installed_python(tmp_path):
    environment = os.environ.get("WORDLADDER_TEST_INSTALLED")
    if not environment:
        pytest.skip("WORDLADDER_TEST_INSTALLED names no virtual environment")
    python = Path(environment) / "bin" / "python"
    command = [python, "-c", "import bot; print(bot.__file__)"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True).startswith(environment)
    return python


async def test_an_installed_bot_answers_in_chat_and_serves_a_game_and_a_race(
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
    assert "open rolling country" in await host.server.slash("define", word="wold")

    party = await WebParty.open(host, BOB)
    racer = await open_board(party.links[ALICE])
    await party.start()
    ladder = await party.round(1)
    await racer.stands_on(ladder[0])
    await racer.step(*ladder[1:])
    await until(lambda: host.sql("SELECT * FROM racers WHERE points > 0"))
    await party.solve(ladder, BOB)

    [podium] = await until(lambda: [m for m in host.server.posted() if "Rematch" in m.labels])
    assert "alice" in podium
    assert host.sql("SELECT user_id, won FROM race_records ORDER BY 1") == [(ALICE, 1), (BOB, 0)]
    assert await host.process.stop() == 0


@pytest.mark.parametrize("code", CODES)
def test_an_installed_copy_draws_a_themed_wednesday(installed_python, tmp_path, code):
    """The command draws a week of dailies as the bot does, whatever today is."""
    options = ["--series", "--count", "3", "--seed", "1", "--language", code, "--json"]
    command = [installed_python.with_name("wordladder"), "puzzle", *options]

    *_, wednesday = json.loads(subprocess.check_output(command, cwd=tmp_path))

    assert (wednesday["start"], wednesday["end"], wednesday["title"]) in built_in(code).themes
