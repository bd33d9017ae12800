"""The crowd and the meanings on the finish."""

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
