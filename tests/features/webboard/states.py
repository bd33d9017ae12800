"""Plays through every state that the board can be in, for screenshots and for axe."""

from playwright.async_api import expect

from tests.features.webboard.rig import BOB, CYD, Player, game_of, open_link, wander
from tests.hosting.payloads import ALICE

NAMES = {
    ALICE: "Wren (sample)",
    BOB: "Otter (sample)",
    CYD: "Heron (sample)",
    4004: "Lynx (sample)",
}


async def tour(host, context, by_touch):
    """Yields the name of each state, and the page while it is in that state."""
    host.server.nicks |= {str(user_id): name for user_id, name in NAMES.items()}
    await host.rig()
    await host.guess("cord word", by=BOB)
    await host.guess("cord card ward warm", by=CYD)
    await host.guess("bold bolt boat coat cost cast cart wart warm", by=4004)
    page = await context.new_page()
    player = Player(page, by_touch=by_touch)

    await page.goto(host.origin)
    await player.sees("opens from Discord")
    yield "no-link", page
    await page.goto(await host.link())
    await player.sees("belongs to Wren")
    yield "whose-board", page
    await player.press("Continue as")
    await player.sees("How to play")
    yield "lesson", page
    await player.press("Start climbing")
    await player.sees("Otter")
    yield "start", page
    await player.step("cord")
    await player.stands_on("cord")
    await player.touch(player.tiles.nth(1))
    yield "chosen", page
    await player.press("Z")
    await player.sees("not in the word list")
    yield "refused", page
    await player.press("Hint")
    await player.sees("Change letter")
    yield "hint", page
    await player.press("Hint")
    await player.sees("Play ")
    yield "second-hint", page
    await player.press("Give up")
    yield "give-up", page
    await player.press("Keep playing")
    await player.press("Start: cold")
    await player.sees("Go back to COLD?")
    yield "go-back", page
    await player.press("Cancel")
    await page.keyboard.type("cor")
    yield "typing", page
    await page.keyboard.press("Escape")
    await context.set_offline(True)
    await player.step("core")
    await player.sees("No connection")
    yield "offline", page
    await context.set_offline(False)
    await player.step("care", "card", "ward", "warm")
    await player.sees("ladders at par")
    yield "over-par", page

    await open_link(page, await host.link(by=BOB))
    await player.press("Start climbing")
    await player.step("ward", "warm")
    await player.sees("A perfect climb")
    await player.sees("ladders at par")
    yield "at-par", page
    await player.press("Hunt for more")
    await player.step("wold")
    await player.press("Map")
    await player.sees("ladders at par")
    yield "hunt-map", page
    await player.press("Keep hunting")
    await player.step("wald", "ward", "warm")
    await player.sees("A bonus ladder")
    await player.sees("Bonus: 1 of the 4")
    yield "hunt-find", page
    await player.press("World daily")
    await player.sees("World daily #")
    await player.step(*host.answer_to(page.url)[1:])
    await player.sees("You are the first to finish")
    yield "world", page
    for name, fact in [
        ("Your stats", "day streak"),
        ("Past dailies", "Not played"),
        ("Leaderboard", "Heron"),
    ]:
        await player.follow("Menu")
        await player.follow(name)
        await player.sees(fact)
        yield name.lower().replace(" ", "-"), page
    await player.follow("Menu")
    await player.sees("Signed in as")
    yield "home", page
    await player.press("Choose length and par")
    yield "shape", page
    await page.keyboard.press("Escape")
    await player.press("Your own pair")
    yield "own-pair", page
    await player.press("Cancel")
    await player.press("With clues")
    await player.sees("Clue: ")
    yield "clued", page
    await player.press("Give up")
    await player.press("Yes, give up")
    await player.sees("You gave up")
    await expect(page.locator(".map")).to_be_visible()
    yield "gave-up", page

    _alices, bobs, answer = await host.begin_duel()
    await host.guess(answer[1], by=ALICE)
    await open_link(page, bobs)
    await player.sees("Duel against")
    await player.stands_on(answer[0])
    yield "duel", page
    await host.guess(" ".join(answer), by=ALICE)
    await player.type(*answer[1:])
    await player.sees("The duel is a draw")
    await player.sees("Your words are highlighted")
    yield "duel-result", page

    await host.guess(" ".join(wander("cold", 24, avoiding=["warm"])), by=4005)
    await open_link(page, link := await host.link(by=4005))
    await player.press("Start climbing")
    yield "long", page
    host.sql("UPDATE games SET mode = 'archive', deadline = 1 WHERE game_id = ?", game_of(link))
    await page.reload()
    await player.sees("This puzzle has closed")
    yield "closed", page
    host.sql("UPDATE web_sessions SET expires_at = 1")
    host.sql("UPDATE web_browsers SET expires_at = 1")
    await page.reload()
    await player.sees("This link has expired")
    yield "expired", page
