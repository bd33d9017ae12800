"""`wordladder demo`, in a browser."""

import pytest
from playwright.async_api import expect

from tests.features.webboard.rig import PHONE, Player, open_link
from tests.hosting.launcher import FROM_SCRATCH

pytestmark = pytest.mark.slow


async def test_the_demo_leads_to_a_board_among_its_sample_players(launch, new_context, tmp_path):
    demo = await launch("demo", "--no-browser", program=FROM_SCRATCH, TMPDIR=str(tmp_path))
    page = await (await new_context(**PHONE)).new_page()
    await open_link(page, (await demo.wait_for("Your board is at")).split()[-1])
    player = Player(page)

    await player.press("Start climbing")
    await player.sees("Otter (sample)")
    await player.press("Give up")
    await player.press("Yes, give up")
    await player.press("Share")
    await player.sees("Shared with the server.")
    assert "Traceback" not in demo.output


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
