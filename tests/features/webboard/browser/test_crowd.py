"""The crowd and the meanings on the finish, and a themed day's title."""

import re

import pytest
from playwright.async_api import expect

from bot.sources.meanings import meaning_of

pytestmark = pytest.mark.slow

WIDTHS = "lines => lines.map(line => Number(line.style.strokeWidth))"


async def test_the_crowd_and_meanings_turn_up_only_with_the_map(host, open_board, axe):
    ways = [*["cord word worm warm"] * 3, *["hold bold bald bard ward warm"] * 2]
    for user, words in enumerate(ways, start=5000):
        await host.guess(words, by=user)
    await host.guess("cord card ward warm")
    player = await open_board(await host.link())
    page, crowd = player.page, player.page.locator(".crowd")

    await expect(crowd.locator("li b")).to_have_text(["4", "1", "1", "3"])
    await expect(crowd).to_contain_text("CORD → ???? → ???? → WARM")
    await expect(page.locator(".map path.is-own")).to_have_count(4)
    first, second, third, last = await page.locator(".map path.is-own").evaluate_all(WIDTHS)
    assert first > last > second == third
    await expect(page.locator(".map path.is-taken")).to_have_count(7)  # Three are face down.
    assert not re.search(r"\b(worm|corm)\b", await page.content(), re.IGNORECASE)

    await player.press("Show all")
    await page.locator("dialog .is-danger").press("Enter")
    await expect(crowd).to_contain_text("CORD → WORD → WORM → WARM")
    await page.locator(".map g", has_text="CORM").tap()
    await expect(page.locator(".meaning")).to_contain_text(meaning_of("corm", "en"))
    await page.locator(".map g", has_text="WOLD").focus()
    await expect(page.locator(".meaning")).to_contain_text(meaning_of("wold", "en"))
    await page.evaluate(axe)
    assert await page.evaluate("axe.run().then(found => found.violations.map(v => v.id))") == []


async def test_a_themed_days_whole_title_is_in_view(host, open_board):
    title = "Someone will call you shortly, so please take a seat"
    host.sql("UPDATE days SET title = ?", title)
    player = await open_board(await host.link())

    line = player.page.locator("header").get_by_text(title)
    await expect(line).to_be_in_viewport(ratio=1)
    assert await line.evaluate("line => line.scrollWidth <= line.clientWidth")
    await expect(player.button("Give up")).to_be_in_viewport(ratio=1)


async def test_a_hunts_climb_ends_on_its_map_and_not_on_the_crowd(host, open_board):
    await host.guess("cord card ward warm")
    player = await open_board(await host.link())
    await player.sees("first to finish")

    await player.press("Hunt for more")
    await player.step("cord", "word", "ward", "warm")
    await player.sees("found 2 of the 3")
    await host.guess("cord card ward warm", by=5000)
    await player.page.reload()
    await player.sees("A new ladder!")
    await expect(player.page.locator(".crowd")).to_be_hidden()
