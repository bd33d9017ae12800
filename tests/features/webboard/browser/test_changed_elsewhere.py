"""An open board follows what happens to its game besides moves."""

import pytest
from playwright.async_api import expect

from tests.features.webboard.rig import BOB, COLD_TO_WARM, public
from tests.hosting import payloads
from tests.hosting.payloads import ALICE

pytestmark = pytest.mark.slow


async def test_a_board_closes_when_its_challenge_is_ended(host, open_board):
    card = public(await host.server.slash("challenge", start="cat", end="dog"))
    player = await open_board((await host.server.press(card, "Play", by=BOB)).link)
    await player.sees("Nobody else is on this puzzle yet.")

    await host.server.press(await host.server.press(card, "End it"), "Yes, end it")

    await expect(player.frame.locator(".finish")).to_have_attribute("data-status", "closed")


async def test_a_board_that_was_offline_when_its_duel_closed_catches_up(host, open_board):
    alices, _bobs, _answer = await host.begin_duel()
    player = await open_board(alices)
    await expect(player.frame.locator(".climber")).to_be_visible()

    await player.page.context.set_offline(True)
    await player.sees("Reconnecting…")
    host.sql("UPDATE games SET deadline = 1 WHERE mode = 'duel'")
    await player.page.context.set_offline(False)

    await expect(player.frame.locator(".finish")).to_have_attribute("data-status", "closed")


async def test_a_finish_follows_a_share_in_chat_and_a_void(host, open_board):
    finished = await host.guess(" ".join(COLD_TO_WARM))
    player = await open_board(finished.link)
    buttons = player.frame.locator("footer .button")
    await expect(buttons).to_have_text(["Copy", "Share"])
    await player.page.wait_for_timeout(2500)  # The finish looks again once, soon after it opens.

    await host.server.press(finished, "Share")
    await expect(buttons).to_have_text(["Copy", "Shared"])
    await host.server.slash("scores void", member=((6, "users"), payloads.user(ALICE)))

    await player.sees("An admin has voided this result")
    await expect(buttons).to_have_count(0)
