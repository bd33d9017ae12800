"""Going back to an earlier rung."""

import pytest
from playwright.async_api import expect

from tests.features.webboard.rig import DESKTOP, centre_of, wander

pytestmark = pytest.mark.slow


async def test_a_tapped_rung_is_gone_back_to_and_each_word_is_an_undo(host, open_board, client):
    await host.guess("cord core care bare")
    player = await open_board(link := await host.link())

    await player.press("cord")
    await player.sees("CORE, CARE, BARE")
    await player.press("Go back")
    await player.stands_on("cord")

    view = await (await client(link=link)).play("card", "ward", "warm")
    assert view["finish"]["share"]["text"].count("↩") == 3


async def test_the_keyboard_goes_back_and_a_second_enter_does_not(host, open_board):
    await host.guess("cord core care bare")
    player = await open_board(link := await host.link(), device=DESKTOP)
    await player.stands_on("bare")

    async def press(*keys):
        for key in keys:
            await player.page.keyboard.press(key)

    await player.tiles.first.focus()
    await press("Shift+Tab", "Enter")
    await player.sees("Go back to CARE?")
    await press("Enter")
    await expect(player.button("care")).to_be_focused()
    await player.stands_on("bare")

    await press("ArrowUp", "ArrowUp", "ArrowUp", "ArrowDown", "Enter", "Tab", "Enter")
    await player.stands_on("cord")
    await expect(player.frame.get_by_role("heading", level=1)).to_be_focused()
    assert host.stored_moves(link) == ["cord"]


async def test_going_back_offline_outlives_the_tab(host, open_board):
    await host.guess("cord core")
    player = await open_board(link := await host.link())
    context = player.page.context
    await player.stands_on("core")
    await context.set_offline(True)

    await player.step("care", "czre")
    await player.press("cord")
    await player.press("Go back")
    await player.step("word")
    await player.page.close()
    assert host.stored_moves(link) == ["cord", "core"]
    await context.set_offline(False)

    await (await open_board(link, context)).stands_on("word")
    assert host.stored_moves(link) == ["cord", "word"]


async def test_a_swipe_or_a_double_tap_undoes_nothing_unasked(host, open_board):
    ladder = wander("cold", 40, avoiding=["warm"])
    await host.guess(" ".join(ladder))
    player = await open_board(link := await host.link())
    page, question = player.page, player.frame.get_by_role("dialog")
    await player.stands_on(ladder[-1])
    x, y = await centre_of(player.button(ladder[1]))

    touches = await page.context.new_cdp_session(page)
    swipe = {"Start": [{"x": x, "y": y}], "Move": [{"x": x, "y": y + 60}], "End": []}
    for kind, points in swipe.items():
        event = {"type": f"touch{kind}", "touchPoints": points}
        await touches.send("Input.dispatchTouchEvent", event)
    await expect(question).to_have_count(0)

    await page.touchscreen.tap(x, y)
    await page.touchscreen.tap(x, y)
    await expect(question).to_be_visible()
    await player.stands_on(ladder[-1])

    # One task holds both halves of this double tap, so that a slow machine cannot part them.
    is_undo_reached = await player.button("Go back").evaluate("""yes => {
        yes.click();
        const { x, y, width, height } = document.querySelector(".tool").getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2).closest(".tool") !== null;
    }""")
    assert not is_undo_reached
    await player.stands_on(ladder[1])
    assert host.stored_moves(link) == [ladder[1]]


async def test_a_word_played_elsewhere_during_the_question_is_kept(host, open_board):
    await host.guess("cord core")
    player = await open_board(link := await host.link())
    await player.press("cord")
    await host.guess("care")
    await player.stands_on("care")

    await player.press("Go back")

    await player.sees("changed somewhere else")
    assert host.stored_moves(link) == ["cord", "core", "care"]


async def test_the_rung_above_a_half_typed_word_only_drops_the_typing(host, open_board):
    await host.guess("cord core")
    player = await open_board(await host.link())
    await player.stands_on("core")
    await player.page.keyboard.type("ca")

    await player.press("core")

    await player.stands_on("core")
    await expect(player.frame.get_by_role("dialog")).to_have_count(0)
