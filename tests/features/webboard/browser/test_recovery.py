"""No move is lost or doubled, whatever happens to the network, the page or the bot."""

import pytest
from playwright.async_api import expect

from bot.web.exchange import crowded
from tests.features.webboard.rig import PHONE, token_of
from tests.hosting.launcher import until


@pytest.mark.slow
async def test_moves_made_with_no_network_are_sent_when_it_returns(host, open_board):
    player = await open_board(link := await host.link())
    await player.stands_on("cold")
    await player.page.context.set_offline(True)

    await player.step("cord", "core")
    await player.press("Undo")
    await player.step("card")
    await player.sees("No connection.")
    assert host.stored_moves(link) == []
    await player.page.context.set_offline(False)

    await player.stands_on("card")
    assert host.stored_moves(link) == ["cord", "card"]
    await player.sees("Nobody else is on this puzzle yet.")


@pytest.mark.slow
async def test_a_move_that_a_crowded_bot_refuses_is_sent_again(host, open_board):
    player = await open_board(link := await host.link())
    refusal = crowded().response()
    await player.page.route(
        "**/move",
        lambda route: route.fulfill(status=503, headers={**refusal.headers}, body=refusal.body),
    )
    await player.step("cord", "card")
    await expect(player.status).to_contain_text("Many people are playing")
    await player.page.unroute("**/move")

    await player.stands_on("card")
    assert host.stored_moves(link) == ["cord", "card"]


@pytest.mark.slow
async def test_unsent_moves_outlive_a_reload_and_a_second_tab_does_not_double_them(
    host, open_board
):
    player = await open_board(link := await host.link())
    await player.page.context.route("**/move", lambda route: route.abort())
    await player.step("cord", "card")

    await player.page.reload()
    second_tab = await open_board(link, player.page.context)
    assert [await player.word(), await second_tab.word()] == ["card", "card"]
    await player.page.context.unroute("**/move")

    await player.stands_on("card")
    await second_tab.stands_on("card")
    assert host.stored_moves(link) == ["cord", "card"]
    assert host.sql("SELECT version FROM games") == [(2,)]
    await expect(player.status).to_have_attribute("data-kind", "prompt")


@pytest.mark.slow
async def test_an_action_whose_answer_is_lost_counts_once(host, open_board):
    player = await open_board(link := await host.link())
    await player.step("cord", "card")
    await player.stands_on("card")

    async def lose_the_answer(route):
        await route.fetch()
        await route.abort()

    for action in ["undo", "hint", "move"]:
        await player.page.route(f"**/{action}", lose_the_answer, times=1)
    await player.press("Undo")
    await player.press("Hint")
    await player.step("word")

    await player.stands_on("word")
    assert host.stored_moves(link) == ["cord", "word"]
    assert host.sql("SELECT word, stage FROM hints") == [("cord", 1)]
    await expect(player.status).to_have_attribute("data-kind", "prompt")


@pytest.mark.slow
async def test_a_move_that_another_has_overtaken_is_named_and_not_played(host, open_board):
    player = await open_board(link := await host.link())
    await player.page.route("**/move", lambda route: route.abort())
    await player.step("bold", "bolt")
    await host.guess("cord")
    await player.page.unroute("**/move")

    await player.sees("Your game changed somewhere else. I did not play BOLD, BOLT.")
    await player.stands_on("cord")
    assert host.stored_moves(link) == ["cord"]


async def test_play_goes_on_across_a_kill_of_the_bot(host, open_board):
    player = await open_board(link := await host.link())
    await player.step("cord")
    await player.stands_on("cord")

    await host.process.kill()
    await player.step("card")
    await player.sees("No connection.")
    await player.sees("Reconnecting…")
    await host.start()

    await until(lambda: host.stored_moves(link) == ["cord", "card"])
    await host.guess("ward")
    await player.stands_on("ward")


@pytest.mark.slow
async def test_a_slip_that_was_undone_before_its_verdict_costs_nothing(host, open_board):
    player = await open_board(link := await host.link())
    await player.stands_on("cold")
    await player.page.context.set_offline(True)

    for slip in ["cxld", "warm"]:
        await player.type(slip)
        await player.press("Undo")
    await player.step("cord")
    await player.page.context.set_offline(False)

    await player.stands_on("cord")
    assert host.stored_moves(link) == ["cord"]


@pytest.mark.slow
async def test_one_tab_does_not_erase_the_unsent_moves_of_another(host, open_board):
    player = await open_board(link := await host.link())
    second_tab = await open_board(link, player.page.context)
    await second_tab.stands_on("cold")
    await player.page.route("**/move", lambda route: route.abort())
    await player.step("cord", "card")

    await second_tab.press("Hint")
    await second_tab.sees("Change letter")
    await player.page.close()
    await second_tab.page.reload()

    await second_tab.stands_on("card")


@pytest.mark.slow
async def test_moves_that_miss_the_deadline_are_named(host, open_board):
    player = await open_board(await host.link())
    await player.page.route("**/move", lambda route: route.abort())
    await player.step("cord", "card")
    host.sql("UPDATE days SET starts_at = starts_at - 90000, ends_at = ends_at - 90000")
    await player.page.unroute("**/move")

    await player.sees("This puzzle has closed.")
    await player.sees("I did not play CORD, CARD.")


@pytest.mark.slow
async def test_a_hint_taken_in_chat_drops_nothing_that_was_done_offline(host, open_board):
    await host.guess("bold")
    player = await open_board(link := await host.link())
    await player.stands_on("bold")

    async def while_offline_a_hint_is_taken():
        await player.sees("No connection.")
        await host.server.slash("hint")
        await player.page.context.set_offline(False)

    await player.page.context.set_offline(True)
    await player.press("Undo")
    await player.step("cord")
    await while_offline_a_hint_is_taken()
    await player.stands_on("cord")
    assert host.stored_moves(link) == ["cord"]

    await player.page.context.set_offline(True)
    await player.press("Give up")
    await player.press("Yes, give up")
    await while_offline_a_hint_is_taken()
    await player.sees("You gave up")


@pytest.mark.slow
async def test_an_undo_whose_answer_is_lost_spares_the_word_when_it_is_played_again(
    host, open_board
):
    await host.guess("cord")
    player = await open_board(link := await host.link())

    async def lose_the_answer(route):
        await route.fetch()
        await host.guess("cord")
        await route.abort()

    await player.page.route("**/undo", lose_the_answer, times=1)
    await player.press("Undo")

    await player.sees("Your game changed somewhere else.")
    assert host.stored_moves(link) == ["cord"]


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["", "A" * 9], ids=["cut short", "unknown"])
async def test_a_bad_link_does_not_replace_a_good_token(host, open_board, ending):
    player = await open_board(link := await host.link())
    await player.stands_on("cold")

    second_tab = await open_board(link[:-9] + ending, player.page.context)
    await second_tab.stands_on("cold")

    third_tab = await open_board(host.origin, player.page.context)
    await third_tab.stands_on("cold")


@pytest.mark.slow
async def test_a_link_that_is_cut_short_says_so(host, open_board):
    player = await open_board((await host.link())[:-1])

    await player.sees("Part of this link is missing.")
    assert "token" not in player.page.url


@pytest.mark.slow
async def test_with_storage_blocked_the_token_leaves_the_address_and_outlives_a_reload(
    host, open_board, new_context
):
    context = await new_context(**PHONE)
    await context.add_init_script("""for (const area of ["localStorage", "sessionStorage"]) {
        Object.defineProperty(window, area, { get() { throw new DOMException("blocked") } });
    }""")
    player = await open_board(link := await host.link(), context)
    await player.stands_on("cold")

    assert token_of(link) not in player.page.url
    await player.page.reload()
    await player.stands_on("cold")
