"""A race and a relay with the demo's sample players, in a browser."""

import re

import pytest
from playwright.async_api import expect

from bot import find_shortest_ladder
from tests.features.webboard.browser.test_demo import SOON, until_ready
from tests.features.webboard.rig import PHONE, Player, open_link
from tests.hosting.launcher import FROM_SCRATCH

pytestmark = pytest.mark.slow


async def open_a_race(launch, new_context, tmp_path):
    """Returns the demo and its chat page, once the samples have joined."""
    demo = await launch("demo", "--no-browser", program=FROM_SCRATCH, TMPDIR=str(tmp_path))
    page = await (await new_context(viewport={"width": 360, "height": 1500})).new_page()
    await page.goto((await demo.wait_for("The demo is at")).split()[-1])
    newest = page.locator("#channel-message-list article").last
    await expect(newest).to_contain_text("Recap of", **SOON)
    await until_ready(page)
    await page.locator("#channel-composer-input").fill("!race 1 59")
    await page.get_by_role("button", name="Send", exact=True).click()
    await expect(newest).to_contain_text("5 racers", **SOON)
    return demo, page


async def ladder_on(board):
    puzzle = re.search(r"(\w+) → (\w+) · par", await board.inner_text()).groups()
    return find_shortest_ladder(*puzzle)


async def test_one_person_races_the_samples_who_follow_a_rematch(launch, new_context, tmp_path):
    demo, page = await open_a_race(launch, new_context, tmp_path)
    messages = page.locator("#channel-message-list article")

    async def press(label):
        await page.get_by_role("button", name=label, exact=True).last.click()

    await press("Start")

    card = messages.filter(has_text="round ends")
    board = messages.filter(has_text="round 1 of 1").filter(has_text="Give up")
    await expect(board).to_be_visible(**SOON)
    ladder = await ladder_on(board)
    place = next(n for n, letter in enumerate(ladder[1]) if letter != ladder[0][n])
    await board.get_by_role("combobox").nth(place).click()
    # The page changes behind an open menu, and then behind a form, and neither is lost.
    await expect(card).to_contain_text("(sample) · 1 step", **SOON)
    await page.get_by_role("option", name=ladder[1][place].upper(), exact=True).click()
    await expect(board).to_contain_text("1 step")
    await press("Guess")
    await page.locator("#modal-root input").fill(" ".join(ladder[2:]))
    await expect(card).to_contain_text(re.compile(r"(\(sample\) · [1-9].*){3}"), **SOON)
    countdown = card.locator(".discord-timestamp")
    await expect(countdown).to_have_text(re.compile(r"in [2-5]\d seconds"))
    await press("Submit")

    await expect(messages.last).to_contain_text("Rematch", **SOON)
    await expect(messages.last).to_contain_text("player wins")
    await expect(messages.last).to_contain_text("(sample)")
    await press("Rematch")
    await expect(messages.filter(has_text="Cancel")).to_contain_text("5 racers", **SOON)
    assert "Traceback" not in demo.output


async def test_the_samples_take_turns_with_one_person_in_the_relay(launch, new_context, tmp_path):
    demo = await launch("demo", "--no-browser", program=FROM_SCRATCH, TMPDIR=str(tmp_path))
    page = await (await new_context(viewport={"width": 360, "height": 900})).new_page()
    await page.goto((await demo.wait_for("The demo is at")).split()[-1])
    messages = page.locator("#channel-message-list article")

    async def say(text):
        await page.locator("#channel-composer-input").fill(text)
        await page.get_by_role("button", name="Send", exact=True).last.click()

    await expect(messages.last).to_contain_text("Recap of", **SOON)
    await until_ready(page)
    await say("!relay")
    await expect(messages.last).to_contain_text("steps left", **SOON)
    pair = re.search(r"(\w+) → (\w+)", await messages.last.inner_text()).groups()
    await say("!relay zzzz")
    # A command that stalls is answered only when SimCord gives up on it, after 30 seconds.
    await expect(messages.last).to_contain_text("did not count", timeout=25_000)
    await say(find_shortest_ladder(*pair)[1])

    turn = messages.filter(has_text="(sample)").filter(has_text=re.compile("✅|🎯"))
    await expect(turn.first).to_be_visible(**SOON)
    assert "Traceback" not in demo.output


async def test_the_same_race_can_be_played_on_the_web_board(launch, new_context, tmp_path):
    demo, chat = await open_a_race(launch, new_context, tmp_path)
    messages = chat.locator("#channel-message-list article")
    await chat.get_by_role("button", name="Join", exact=True).click()
    await expect(messages.last).to_contain_text("You are in")
    page = await (await new_context(**PHONE)).new_page()
    await open_link(page, await messages.last.get_by_role("link").get_attribute("href"))
    player = Player(page)

    await player.press("Start climbing")
    await player.sees("Otter (sample)")
    await player.press("Start")
    await expect(messages.last).to_contain_text("Give up", **SOON)
    ladder = await ladder_on(messages.last)
    await player.stands_on(ladder[0])
    await player.step(*ladder[1:])

    await expect(page.locator(".podium")).to_contain_text("(sample)", **SOON)
    await expect(messages.last).to_contain_text("player wins", **SOON)
    assert "Traceback" not in demo.output
