"""Turning the web board on, and what `doctor` says of it."""

import socket
from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.config import Settings


@pytest.fixture
def doctor(idle_host, launch):
    async def doctor(**changes):
        process = await launch("doctor", **idle_host.settings | changes)
        await process.exit_status()
        return process.output

    return doctor


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ladder.example.com", "https://ladder.example.com/"),
        (' "HTTPS://Ladder.Example.com:443" ', "https://ladder.example.com/"),
        ("https://example.com/games/ladder", "https://example.com/games/ladder/"),
        ("http://localhost:8000", "http://localhost:8000/"),
    ],
)
def test_the_public_address_is_taken_as_people_write_it(typed, meant):
    assert Settings(_env_file=None, public_url=typed).public_url == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("http://example.com", "must begin with https://"),
        ("https://example.com/?a=1", "cannot hold"),
        ("my ladder", "should look like"),
        ("example.com/" + "a" * 400, "too long"),
    ],
)
def test_an_unusable_public_address_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ValidationError, match=cause):
        Settings(_env_file=None, public_url=typed)


async def test_it_is_off_by_default_and_half_a_setup_is_named(idle_host, doctor):
    del idle_host.settings["WORDLADDER_WEB_PORT"]
    await idle_host.start()

    assert await idle_host.link() is None
    assert "has no effect until WORDLADDER_WEB_PORT" in idle_host.process.output
    assert "FAIL  web board: WORDLADDER_PUBLIC_URL has no effect" in await doctor()
    assert "off   web board: " in await doctor(WORDLADDER_PUBLIC_URL="")


async def test_a_port_that_is_taken_is_named(idle_host, launch):
    with socket.create_server(("127.0.0.1", idle_host.port)):
        process = await launch("run", **idle_host.settings)
        assert await process.exit_status() == 2
    assert "Change WORDLADDER_WEB_PORT" in process.output


@pytest.mark.slow
async def test_doctor_follows_the_link(idle_host, doctor):
    assert f"FAIL  web board: Cannot reach {idle_host.origin}/" in await doctor()
    await idle_host.start()

    assert f"ok    web board: {idle_host.origin}/ serves the board" in await doctor()
    renamed = f"http://localhost:{idle_host.port}"
    assert "but not its WebSocket" in await doctor(WORDLADDER_PUBLIC_URL=renamed)


@pytest.mark.slow
async def test_doctor_checks_the_activity(activity_host, doctor):
    assert "ok    activity: on, and Discord accepts the secret" in await doctor()

    activity_host.server.activities.are_on = False
    output = await doctor(DISCORD_CLIENT_SECRET="wrong")
    assert "FAIL  activity: Activities are off." in output
    assert "Discord rejected DISCORD_CLIENT_SECRET" in output


@pytest.mark.slow
async def test_without_the_sdk_the_link_works_and_doctor_says_what_is_missing(
    idle_host, doctor, client, tmp_path
):
    program = tmp_path / "no_sdk.py"
    program.write_text(
        "from bot.features.webboard.web import files\n"
        "files.is_sdk_bundled = lambda: False\n"
        "from tests.hosting.child import run\n"
        "run()\n"
    )
    idle_host.turn_activity_on()
    idle_host.settings |= {"program": str(program), "PYTHONPATH": str(Path(__file__).parents[3])}
    await idle_host.start()

    board = await idle_host.server.press(await idle_host.server.say("!daily"), "Play")
    assert (await (await client(link=board.link)).view())["title"] == "Daily #1"
    assert "FAIL  activity: The Activity needs Discord's SDK" in await doctor()
