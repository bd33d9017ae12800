"""What the finish shows first on a small phone."""

from itertools import product

import pytest
from playwright.async_api import expect

from tests.features.webboard.rig import BOB, CYD

pytestmark = pytest.mark.slow

IS_UNCOVERED = """node => {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    const isOnTop = y => node.contains(document.elementFromPoint((left + right) / 2, y));
    return left >= 0 && right <= innerWidth && isOnTop(top + 1) && isOnTop(bottom - 1);
}"""
HIDDEN_OWN_WORDS = """map => {
    const frame = map.getBoundingClientRect();
    return [...map.querySelectorAll("g.is-own")].filter(word => {
        const { left, right } = word.getBoundingClientRect();
        return left < frame.left || right > frame.right;
    }).map(word => word.textContent);
}"""


@pytest.mark.parametrize("locale", ["en-US", "es-419", "fr", "pt-BR", "de"])
async def test_the_verdict_points_streak_and_share_need_no_scrolling(host, open_board, locale):
    host.server.locale = locale
    await host.guess("cord card ward warm", by=BOB)
    await host.guess("bold bolt boat coat cost cast cart wart warm", by=CYD)

    for user in (BOB, CYD):
        page = (await open_board(await host.link(by=user))).page
        await expect(page.locator(".map")).to_be_attached()
        await expect(page.locator("html")).to_have_attribute("lang", locale[:2])
        parts = ".verdict h2, .figures li, footer .is-primary"
        # This is one step, since the page redraws its figures when it hears of other finishers.
        check = f"parts => [...document.querySelectorAll(parts)].map({IS_UNCOVERED})"
        assert await page.evaluate(check, parts) == [True] * 5


async def test_a_wide_map_opens_on_the_players_route(idle_host, open_board):
    words = ["".join(letters) for letters in product("az", repeat=6)]
    route = ["a" * (6 - step) + "z" * step for step in range(7)]
    await idle_host.start()
    await idle_host.rig(route, words=words)
    await idle_host.guess(" ".join(route))
    player = await open_board(await idle_host.link())
    picture = player.frame.locator(".map")

    async def assert_route_in_view():
        await expect(picture.locator("g.is-own")).to_have_count(len(route))
        assert await picture.evaluate("map => map.scrollWidth > 3 * map.clientWidth")
        assert await picture.evaluate(HIDDEN_OWN_WORDS) == []

    await assert_route_in_view()
    await player.press("Hunt for more")
    await player.press("Map")
    await assert_route_in_view()
