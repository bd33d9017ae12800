"""An open board follows what happens to its game besides moves."""

from playwright.async_api import expect

from tests.features.webboard.rig import BOB, public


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
