"""`wordladder demo`, in a browser."""

import re

import pytest
from playwright.async_api import expect

from tests.features.webboard.rig import PHONE, Player, open_link
from tests.hosting.launcher import FROM_SCRATCH

pytestmark = pytest.mark.slow
SOON = {"timeout": 30_000}


async def until_ready(page):
    """A page that has just opened takes no message until it has fitted itself."""
    await expect(page.get_by_text("Viewport updated").first).to_be_attached(**SOON)
    await page.wait_for_function("() => simcordPreview.ready", **SOON)


async def test_the_demo_leads_to_a_board_among_its_sample_players(launch, new_context, tmp_path):
    demo = await launch("demo", "--no-browser", program=FROM_SCRATCH, TMPDIR=str(tmp_path))
    page = await (await new_context(**PHONE)).new_page()
    await open_link(page, (await demo.wait_for("Your board is at")).split()[-1])
    player = Player(page)

    await player.press("Start climbing")
    await expect(page.get_by_text("(sample)").first).to_be_visible()
    await player.press("Give up")
    await player.press("Yes, give up")
    await player.press("Share")
    await player.sees("Shared with the server.")
    assert "Traceback" not in demo.output


async def test_the_demos_newest_answer_is_in_view_without_scrolling(launch, new_context, tmp_path):
    demo = await launch("demo", "--no-browser", program=FROM_SCRATCH, TMPDIR=str(tmp_path))
    page = await (await new_context(viewport={"width": 390, "height": 800})).new_page()
    await page.goto((await demo.wait_for("The demo is at")).split()[-1])
    await until_ready(page)

    for viewer, question, answer in [
        ("player", "!ladder dog cat", "1 of 2 shortest ladders."),
        ("friend", "!neighbors zebra", "ZEBRA"),
    ]:
        [viewer_id] = await page.locator("#viewer-picker").select_option(label=viewer)
        # A change of viewer clears what is typed meanwhile.
        is_shown = "id => simcordPreview.ready && simcordPreview.viewerId === id"
        await page.wait_for_function(is_shown, arg=viewer_id, **SOON)
        await page.locator("#channel-composer-input").fill(question)
        await page.locator("#channel-composer-input").press("Enter")
        newest = page.locator("#channel-message-list article").last
        await expect(newest).to_contain_text(answer)
        await expect(newest).to_be_in_viewport(ratio=0.95)


async def test_the_demo_shows_a_servers_first_minutes_and_then_tomorrow(
    launch, new_context, tmp_path
):
    demo = await launch("demo", "--no-browser", program=FROM_SCRATCH, TMPDIR=str(tmp_path))
    page = await (await new_context(viewport={"width": 390, "height": 800})).new_page()
    await page.goto((await demo.wait_for("The demo is at")).split()[-1])
    messages = page.locator("#channel-message-list article")

    async def say(text):
        await page.locator("#channel-composer-input").fill(text)
        await page.get_by_role("button", name="Send", exact=True).click()

    await expect(messages.last).to_contain_text("Recap of", **SOON)
    await expect(messages.first).to_contain_text("Post the daily here")
    await expect(messages.filter(has_text="Players a day")).to_contain_text("came back")
    await expect(messages.last.get_by_text("· par").first).to_be_in_viewport()
    today = int(re.search(r"Daily #(\d+)", await messages.last.inner_text())[1])

    await until_ready(page)
    await page.get_by_role("button", name="Skip to tomorrow").click()
    card = messages.filter(has_text="Recap of").last
    await expect(card).not_to_contain_text(f"Daily #{today} ", **SOON)
    await expect(card).to_contain_text(re.compile(r"\d+ finished\. Next puzzle"), **SOON)

    await say("!settings show")
    await expect(messages.last.get_by_role("link", name="this link")).to_be_attached(**SOON)

    # Countdowns follow the new time, and a deadline passes with nobody pressing anything.
    await say("!race 1 20")
    await expect(messages.last).to_contain_text("5 racers", **SOON)
    await page.get_by_role("button", name="Start", exact=True).click()
    countdown = messages.filter(has_text="round ends").locator(".discord-timestamp")
    await expect(countdown).to_have_text(re.compile(r"in [12]?\d seconds"), timeout=60_000)
    await expect(messages.filter(has_text="The race is over").first).to_be_attached(**SOON)

    # After a second skip, the link that was printed is more than a day old.
    await page.get_by_role("button", name="Skip to tomorrow").click()
    await expect(card).to_contain_text(f"Recap of #{today + 1}", **SOON)
    await page.goto((await demo.wait_for("Your board is at")).split()[-1])
    await expect(page.get_by_role("button", name="Continue as player")).to_be_visible(**SOON)
    assert "Traceback" not in demo.output
