"""A daily in each language, on a phone."""

import re
from itertools import pairwise

import pytest
from playwright.async_api import expect

from bot.engine.words import split_at_change
from bot.locales.catalogues import catalogue
from bot.sources.languages import language_of, shown_in_capitals
from tests.features.webboard.rig import PHONE, open_link

pytestmark = pytest.mark.slow

CUT_OFF = """() => [...document.querySelectorAll("html, button:not(.tile), h1, h2, .status")]
    .filter((each) => each.checkVisibility() && each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.textContent)"""
LADDERS = {
    "es": ("es-419", "niño nido"),
    "fr": ("fr", "café cage"),
    "pt": ("pt-BR", "leão leal"),
    "de": ("de", "Fuß Nuss"),
}


async def play_a_daily(host, open_board, code):
    """Yields the name of each screen, with its page."""
    host.server.locale = LADDERS[code][0]

    def say(message):
        return catalogue(code).gettext(message).replace("\xa0", " ")

    await host.server.slash("settings language", language=code)
    link = await host.link()
    player, ladder = await open_board(link, is_new=True), host.answer_to(link)
    await player.sees(say("Tap a tile"))
    yield "lesson", player.page
    await player.press(say("Start climbing"))
    keys = await player.frame.locator(".keys").all_text_contents()
    layout = language_of(code).keyboard
    assert all(
        re.fullmatch("".join(f"{c}?" for c in row), found.lower())
        for row, found in zip(layout, keys, strict=True)
    )
    await player.press(say("Hint"))
    await expect(player.frame.locator(".tile.is-hinted")).to_have_count(1)
    yield "hint", player.page
    await player.press(say("Give up"))
    yield "give-up", player.page
    await player.press(say("Keep playing"))
    for before, word in pairwise(ladder):
        await player.stands_on(shown_in_capitals(before, code))
        place = len(split_at_change(before, word)[0])
        await player.touch(player.tiles.nth(place))
        await player.press(word[place].upper())
    await player.sees(say("Solved at par"))
    await expect(player.frame.locator(".map")).to_be_attached()
    yield "finish", player.page


@pytest.mark.parametrize("code", LADDERS)
async def test_a_daily_is_played_with_no_label_cut_off(idle_host, open_board, code):
    await idle_host.start()
    async for screen, page in play_a_daily(idle_host, open_board, code):
        assert await page.evaluate(CUT_OFF) == [], screen
        await expect(page.locator("html")).to_have_attribute("lang", code)
    assert idle_host.sql("SELECT points FROM results") == [(9,)]


@pytest.mark.parametrize("code", LADDERS)
async def test_a_word_is_typed_with_its_accents(idle_host, open_board, code):
    await idle_host.start()
    await idle_host.server.slash("settings language", language=code)
    start, end = LADDERS[code][1].split()
    example = language_of(code).example[0]
    link = await idle_host.link(command="practice", start=end, end=example)
    assert idle_host.sql("SELECT number FROM days") == []  # A random daily might guard the pair.
    player = await open_board(link)
    await player.word()
    for letter in start:
        await player.page.dispatch_event("body", "keydown", {"key": letter})
    await player.page.keyboard.press("Enter")
    await player.stands_on(start.upper())


async def test_a_rung_that_was_climbed_offline_gets_its_accent(idle_host, open_board):
    await idle_host.start()
    await idle_host.server.slash("settings language", language="fr")
    player = await open_board(await idle_host.link(command="practice", start="cage", end="rive"))
    rungs = player.frame.locator(".earlier .tiles")
    await player.stands_on("cage")
    await player.page.context.set_offline(True)

    await player.step("cafe", "cave")
    await expect(rungs).to_have_text(["CAGE", "CAFE"])
    await player.page.context.set_offline(False)

    await expect(rungs).to_have_text(["CAGE", "CAFÉ"])


async def test_a_keyboard_with_no_umlauts_can_type_a_german_word(idle_host, open_board):
    await idle_host.start()
    await idle_host.server.slash("settings language", language="de")
    player = await open_board(await idle_host.link(command="practice", start="möwe", end="lose"))
    await player.stands_on("möwe")

    await player.type("loewe")

    await player.stands_on("löwe")


async def test_before_a_token_the_page_follows_the_browser(host, new_context):
    page = await (await new_context(**PHONE, locale="fr-CA")).new_page()
    await page.goto(host.origin)
    await expect(
        page.get_by_text(catalogue("fr").gettext("This board opens from Discord."))
    ).to_be_visible()

    await open_link(page, await host.link())
    await expect(page.get_by_text("How to play")).to_be_visible()
