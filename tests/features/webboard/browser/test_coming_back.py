"""A browser that comes back, moves about the home, and signs out."""

import asyncio

import pytest
from playwright.async_api import expect

from tests.features.webboard.rig import BOB, DESKTOP, PHONE, game_of
from tests.hosting.payloads import ALICE


@pytest.mark.slow
async def test_three_days_on_the_bare_address_opens_that_days_puzzle(host, new_context, open_board):
    context = await new_context(**PHONE)
    monday = await open_board(await host.link(), context)
    await monday.step("cord", "card", "ward", "warm")
    await monday.sees("A perfect climb")
    await monday.page.close()

    await host.skip_days(3)
    thursday = await open_board(host.origin, context)

    await thursday.sees("Daily #4")
    await thursday.step(*host.answer_to(thursday.page.url)[1:])
    await thursday.press("Share")
    await thursday.sees("Shared with the server")


@pytest.mark.slow
async def test_back_retraces_the_way_through_the_home_by_keyboard(host, open_board):
    player = await open_board(await host.link(), device=DESKTOP)
    page = player.page
    await player.type("cord")
    await player.stands_on("cord")

    for name in ("Menu", "Leaderboard", "Month", "Menu"):
        await page.get_by_role("link", name=name).press("Enter")
        await expect(page.locator("h1")).to_be_focused()
    await player.button("Rated practice").press("Enter")
    await player.word()
    await player.sees("rated")

    for fact in ("Signed in as", "0 players", "this week", "Signed in as"):
        await page.go_back()
        await player.sees(fact)
    await page.go_back()
    await player.stands_on("cord")
    await page.go_forward()
    await page.reload()
    await player.sees("Signed in as")


@pytest.mark.slow
async def test_anothers_link_asks_and_signing_out_shows_the_way_in(host, open_board):
    host.server.nicks |= {str(ALICE): "Wren", str(BOB): "Otter"}
    player = await open_board(link := await host.link())
    await player.word()

    await player.page.goto(await host.link(BOB))
    await player.sees("belongs to Otter")
    await player.page.reload()
    await player.press("Stay as Wren")
    await player.word()
    assert game_of(player.page.url) == game_of(link)

    await player.follow("Menu")
    await player.page.get_by_role("button", name="Sign out", exact=True).tap()
    await player.page.wait_for_timeout(750)
    await player.page.locator("dialog .is-danger").tap()
    await player.sees("one letter at a time")
    await player.page.goto(link)
    await player.sees("This link has expired")


@pytest.mark.slow
async def test_a_session_that_runs_out_in_play_is_renewed(host, open_board):
    player = await open_board(link := await host.link())
    await host.ready()
    await player.stands_on("cold")
    host.sql("UPDATE web_sessions SET expires_at = 1")
    await player.recheck_the_session_before_a_move()

    await player.step("cord")

    await player.stands_on("cord")
    assert host.stored_moves(link) == ["cord"]
    assert host.sql("SELECT user_id FROM web_sessions WHERE expires_at > 1")


@pytest.mark.slow
async def test_it_can_be_installed_and_opens_offline_with_its_moves(host, new_context, open_board):
    context = await new_context(**PHONE, service_workers="allow")
    player = await open_board(link := await host.link(), context)
    page = player.page
    await player.stands_on("cold")
    devtools = await context.new_cdp_session(page)
    faults = (await devtools.send("Page.getInstallabilityErrors"))["installabilityErrors"]
    assert {each["errorId"] for each in faults} <= {"in-incognito"}
    while not await page.evaluate("caches.match('./', {ignoreVary: true}).then(Boolean)"):
        await page.wait_for_timeout(100)

    await host.process.kill()
    await context.set_offline(True)
    await player.step("cord")
    await player.sees("No connection")
    await page.close()
    player = await open_board(host.origin, context)
    await player.sees("You are offline")

    await host.start()
    await context.set_offline(False)
    await player.stands_on("cord")
    assert host.stored_moves(link) == ["cord"]


@pytest.mark.slow
async def test_the_home_switches_server(host, open_board):
    await host.add_second_server()
    other = await host.link(guild=1)
    player = await open_board(await host.link())

    await player.follow("Menu")
    await player.page.get_by_role("button", pressed=False).and_(player.button("Loopback")).tap()
    await expect(player.page.locator("[aria-pressed]").nth(1)).to_have_attribute(
        "aria-pressed", "true"
    )
    await player.page.goto(host.origin)

    await player.word()
    assert game_of(player.page.url) == game_of(other)


@pytest.mark.slow
async def test_a_double_tap_on_the_menu_presses_nothing_in_the_home(host, open_board):
    player = await open_board(await host.link())
    page = player.page
    await player.word()
    await page.evaluate(
        """async () => {
            const { x, y } = document.querySelector("a.menu").getBoundingClientRect();
            const where = { bubbles: true, cancelable: true, detail: 1, clientX: x, clientY: y };
            const [first, second] = [1, 2].map(() => new MouseEvent("click", where));
            document.querySelector("a.menu").dispatchEvent(first);
            while (!document.querySelector(".page")) await new Promise(requestAnimationFrame);
            document.querySelector("button.menu").dispatchEvent(second);
        }"""
    )

    assert await page.locator("dialog").count() == 0


@pytest.mark.slow
async def test_an_address_that_names_nothing_is_no_stop_for_back(host, open_board):
    player = await open_board(await host.link())
    await player.follow("Menu")
    await player.sees("Signed in as")

    await player.page.goto(f"{host.origin}/#nonsense")
    await player.stands_on("cold")
    await player.page.go_back()

    await player.sees("Signed in as")


@pytest.mark.slow
async def test_without_cookies_a_link_plays_and_offers_no_switch(host, new_context, open_board):
    await host.add_second_server()
    await host.link(guild=1)
    context = await new_context(**PHONE)
    await context.add_init_script(
        "Object.defineProperty(navigator, 'cookieEnabled', {value: false})"
    )
    player = await open_board(await host.link(), context)
    await player.word()
    await context.clear_cookies()

    await player.page.reload()
    await player.step("cord")
    await player.follow("Menu")

    await player.sees("Signed in as")
    assert await player.page.get_by_role("group", name="Server").count() == 0


@pytest.mark.slow
async def test_a_game_that_arrives_after_back_does_not_take_over(host, open_board):
    player = await open_board(link := await host.link())
    page, held = player.page, asyncio.Queue()
    await page.route("**/api/games", held.put)
    await player.follow("Menu")
    await player.press("Rated practice")
    await page.go_back()
    await player.stands_on("cold")

    async with page.expect_request_finished(lambda request: request.url.endswith("/api/games")):
        await (await held.get()).continue_()
    await page.wait_for_timeout(300)

    assert game_of(page.url) == game_of(link)
