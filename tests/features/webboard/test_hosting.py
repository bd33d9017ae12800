"""Turning the web board on, and what `doctor` says of it."""

import re
import socket
from pathlib import Path

import pytest
from playwright.async_api import expect
from pydantic import ValidationError

from bot.config import Settings
from bot.features.webboard.web.files import PAGE_FOLDER
from bot.features.webboard.web.texts import page_texts
from tests.features.webboard.rig import PHONE, Player
from tests.hosting.launcher import FROM_SCRATCH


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


async def test_doctor_follows_the_link(idle_host, doctor):
    assert f"FAIL  web board: Cannot reach {idle_host.origin}/" in await doctor()
    await idle_host.start()

    assert f"ok    web board: {idle_host.origin}/ serves the board" in await doctor()
    renamed = f"http://localhost:{idle_host.port}"
    assert "but not its WebSocket" in await doctor(WORDLADDER_PUBLIC_URL=renamed)


async def test_doctor_checks_the_activity(activity_host, doctor):
    assert "ok    activity: on, and Discord accepts the secret" in await doctor()

    activity_host.server.activities.are_on = False
    output = await doctor(DISCORD_CLIENT_SECRET="wrong")
    assert "FAIL  activity: Activities are off." in output
    assert "Discord rejected DISCORD_CLIENT_SECRET" in output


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


async def test_the_demo_leads_to_a_board_among_its_sample_players(launch, new_context, tmp_path):
    demo = await launch("demo", "--no-browser", program=FROM_SCRATCH, TMPDIR=str(tmp_path))
    page = await (await new_context(**PHONE)).new_page()
    await page.goto((await demo.wait_for("Your board is at")).split()[-1])
    player = Player(page)

    await player.press("Start climbing")
    await player.sees("Otter (sample)")
    await player.press("Give up")
    await player.press("Yes, give up")
    await player.press("Share")
    await player.sees("Shared with the server.")
    assert "Traceback" not in demo.output


def test_the_page_uses_every_text_and_no_other():
    scripts = " ".join(path.read_text("utf-8") for path in (PAGE_FOLDER / "scripts").rglob("*.js"))

    assert set(re.findall(r'\btext\("(\w+)"', scripts)) - page_texts().keys() == set()
    assert page_texts().keys() - set(re.findall(r'"(\w+)"', scripts)) == set()


async def test_the_demos_newest_answer_is_in_view_without_scrolling(launch, new_context, tmp_path):
    demo = await launch("demo", "--no-browser", program=FROM_SCRATCH, TMPDIR=str(tmp_path))
    page = await (await new_context(viewport={"width": 390, "height": 800})).new_page()
    await page.goto((await demo.wait_for("The demo is at")).split()[-1])

    for viewer, question, answer in [
        ("player", "!ladder dog cat", "1 of 2 shortest ladders."),
        ("friend", "!neighbors zebra", "ZEBRA"),
    ]:
        await page.locator("#viewer-picker").select_option(label=viewer)
        await expect(page.locator("#channel-message-list")).to_contain_text("Recap of")
        await page.wait_for_timeout(1000)  # A change of viewer clears what is typed meanwhile.
        await page.locator("#channel-composer-input").fill(question)
        await page.locator("#channel-composer-input").press("Enter")
        newest = page.locator("#channel-message-list article").last
        await expect(newest).to_contain_text(answer)
        await expect(newest).to_be_in_viewport(ratio=0.95)
