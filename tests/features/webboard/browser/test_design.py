"""What can be measured of how the board looks, loads and reads."""

from itertools import cycle, pairwise

import pytest
from playwright.async_api import expect

from tests.features.webboard.rig import DESKTOP, PHONE, SIDEWAYS, Player, open_link
from tests.features.webboard.states import tour

pytestmark = pytest.mark.slow

BOXES = """selector => [...document.querySelectorAll(selector)].map(node => {
    const { left, top, right, bottom } = node.getBoundingClientRect();
    return { left, top, right, bottom, text: parseFloat(getComputedStyle(node).fontSize) };
})"""


def long_ladder(length, rungs):
    """Made-up words, each one letter from the last, that use the whole alphabet."""
    word, ladder = ["m"] * length, ["m" * length]
    for step, letter in zip(range(rungs), cycle("abcdefghijklnopqrstuvwxyz")):
        word[step % length] = letter
        ladder.append("".join(word))
    assert len({*ladder}) == len(ladder)
    return ladder


async def assert_all_in_view(page, words):
    rows = await page.evaluate(BOXES, ".ladder .tiles")
    [stage] = await page.evaluate(BOXES, ".stage")
    size = page.viewport_size
    assert len(rows) == words
    for box in [*rows, *await page.evaluate(BOXES, ".key, .tool, h1")]:
        assert 0 <= box["left"] < box["right"] <= size["width"]
        assert 0 <= box["top"] < box["bottom"] <= size["height"]
    assert all(stage["top"] <= row["top"] and row["bottom"] <= stage["bottom"] for row in rows)
    assert all(b["top"] >= a["bottom"] - 1 or b["left"] >= a["right"] for a, b in pairwise(rows))
    assert min(tile["text"] for tile in await page.evaluate(BOXES, ".ladder .tile")) >= 9


@pytest.mark.parametrize("length", [3, 8])
async def test_the_whole_ladder_and_the_keys_stay_in_view(idle_host, open_board, length):
    ladder = long_ladder(length, 51)
    await idle_host.start()
    await idle_host.rig([*ladder[:5], ladder[-1]], words=ladder)
    player = await open_board(await idle_host.link())

    for rungs in [0, 2, 6, 8, 9, 12, 25, 50]:
        await idle_host.guess(" ".join(ladder[: rungs + 1]))
        await player.stands_on(ladder[rungs])
        await assert_all_in_view(player.page, words=rungs + 2)
    await player.page.set_viewport_size({"width": 640, "height": 360})
    await player.page.screenshot()  # This waits for a frame at the new size.
    await assert_all_in_view(player.page, words=52)


@pytest.mark.parametrize("par", [11, 14, 45])
async def test_a_high_par_covers_no_control(idle_host, open_board, par):
    ladder = long_ladder(6, par)
    await idle_host.start()
    await idle_host.rig(ladder, words=ladder)
    player = await open_board(await idle_host.link())

    for rungs in [0, 1, 5, par // 2 + 1, par - 1]:
        await idle_host.guess(" ".join(ladder[: rungs + 1]))
        await player.stands_on(ladder[rungs])
        for device in (SIDEWAYS, PHONE):
            await player.page.set_viewport_size(device["viewport"])
            await player.page.screenshot()  # This waits for a frame at the new size.
            await assert_all_in_view(player.page, words=rungs + 2)
        await expect(player.frame.locator(".empty .rung")).to_have_count(par - 1 - rungs)


async def test_a_dialogs_buttons_are_in_view_on_a_short_screen(host, open_board):
    player = await open_board(await host.link(), device=SIDEWAYS, is_new=True)

    for size in [(640, 360), (568, 260)]:
        await player.page.set_viewport_size({"width": size[0], "height": size[1]})
        await expect(player.button("Start climbing")).to_be_in_viewport(ratio=1)
        await expect(player.frame.locator("dialog h2")).to_be_in_viewport(ratio=1)


async def test_as_in_chat_a_match_is_green_and_a_change_is_underlined(host, open_board):
    await host.guess("cord core")
    player = await open_board(await host.link())
    looks = """tiles => tiles.map(tile => {
        const [red, green] = getComputedStyle(tile).backgroundColor.match(/\\d+/g).map(Number);
        const isUnderlined = getComputedStyle(tile, "::after").content !== "none";
        return (green > 2 * red ? "green" : "") + (isUnderlined ? "_" : "");
    })"""
    await player.stands_on("core")
    assert await player.tiles.evaluate_all(looks) == ["", "", "green", "_"]

    await host.guess("care ware warm")
    await player.sees("Your climb")
    in_review = player.frame.locator(".steps [data-step='2'] .tile")
    assert await in_review.evaluate_all(looks) == ["", "", "green", "_"]


async def test_a_browser_may_translate_the_page_but_not_the_puzzle(host, open_board):
    player = await open_board(await host.link(), is_new=True)
    letters = player.frame.locator(".tile, .key:not(.is-wide), h1 bdi, .map svg, .best")
    is_translated = "nodes => nodes.map(node => (node.translate ?? node.parentNode.translate))"

    await player.sees("How to play")
    assert {*await letters.evaluate_all(is_translated)} == {False}
    assert await player.status.evaluate_all(is_translated) == [True]
    await host.guess("cord core care ware warm")
    await player.sees("ladders at par")
    assert {*await letters.evaluate_all(is_translated)} == {False}


async def test_the_keys_are_the_letters_of_the_puzzles_own_list(idle_host, open_board):
    await idle_host.start()
    await idle_host.rig(["кот", "кит", "кий"], words=["кот", "кит", "кий", "ёжß"])
    player = await open_board(await idle_host.link())

    await expect(player.frame.locator(".key:not(.is-wide)")).to_have_text([*"ßЖИЙКОТЁ"])
    await player.step("кит", "кий")
    await player.sees("The only ladder at par")


@pytest.mark.parametrize(("device", "scheme"), [(PHONE, "light"), (DESKTOP, "dark")])
async def test_axe_finds_nothing_in_any_state(idle_host, new_context, axe, device, scheme):
    await idle_host.start()
    context, found = await new_context(**device, color_scheme=scheme), {}

    async for state, page in tour(idle_host, context, by_touch=device is PHONE):
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(axe)
        results = await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")
        found[state] = [(v["id"], v["nodes"][0]["html"]) for v in results["violations"]]
        assert results["passes"]
        assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), state

    assert len(found) > 15
    assert {state: faults for state, faults in found.items() if faults} == {}


async def test_the_first_load_is_small_and_sends_the_token_in_no_address(host, new_context):
    page, requests = await (await new_context(**PHONE)).new_page(), []
    page.on("requestfinished", lambda request: requests.append(request))
    await open_link(page, await host.link())
    await Player(page).sees("How to play")
    await page.wait_for_load_state("networkidle")

    sizes = [(await request.sizes())["responseBodySize"] for request in requests]
    assert 50_000 < sum(sizes) < 120_000
    for request in requests:
        assert request.url.startswith(host.origin)
        assert "token" not in request.url.split("#")[0]
        assert "sdk" not in request.url
        assert not await request.header_value("referer")


@pytest.mark.parametrize(("preference", "moves"), [("reduce", False), ("no-preference", True)])
async def test_reduced_motion_is_respected(host, open_board, new_context, preference, moves):
    context = await new_context(**PHONE, reduced_motion=preference)
    await context.add_init_script("""
        window.motions = 0;
        addEventListener("animationstart", () => motions++);
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...all) { motions++; animate.apply(this, all) };
    """)
    player = await open_board(await host.link(), context)
    await player.type("zzzz")
    await player.sees("not in the word list")
    await player.type("cord", "card", "ward", "warm")
    await player.sees("3 ladders at par with everyday")

    assert (await player.page.evaluate("motions") > 0) == moves


async def test_text_at_twice_the_size_needs_no_sideways_scrolling(host, open_board):
    player = await open_board(await host.link(), is_new=True)
    await player.sees("How to play")
    await player.page.evaluate("document.documentElement.style.fontSize = '200%'")

    async def assert_fits():
        for box in await player.page.evaluate(BOXES, "dialog *, .tool, .figures b, .mark, .button"):
            assert box["left"] >= 0
            assert box["right"] <= 360

    await assert_fits()
    await player.press("Start climbing")
    await player.type("cord", "core", "care", "card", "ward", "warm")
    await player.sees("3 ladders at par with everyday")
    await assert_fits()


async def test_the_arrow_follows_a_right_to_left_script(idle_host, open_board):
    await idle_host.start()
    await idle_host.rig(ladder := ["אבג", "אבד", "אהד"], words=ladder)
    player = await open_board(await idle_host.link())

    await expect(player.frame.locator("h1 bdi")).to_have_text("אבג ← אהד")
    await player.step(*ladder[1:])
    await player.sees("A perfect climb")
