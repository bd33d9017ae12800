"""Playing in Chromium, by link, through the real process."""

import time

import pytest
from playwright.async_api import expect

from tests.features.webboard.rig import (
    BOB,
    COLD_TO_WARM,
    DESKTOP,
    PHONE,
    centre_of,
    game_of,
    open_link,
    token_of,
)
from tests.hosting import payloads
from tests.hosting.payloads import ALICE


async def test_a_newcomer_is_taught_plays_by_touch_and_shares(host, open_board):
    await host.guess("cord word ward warm", by=BOB)
    player = await open_board(await host.link(), is_new=True)
    await player.sees("Tap a tile")
    await player.sees("must be a real word")
    await player.press("Start climbing")
    await expect(player.frame.get_by_role("heading", level=1)).to_have_text("COLD → WARM par 4")

    await player.step("cord", "card", "ward", "warm")

    await player.sees("A perfect climb")
    await expect(player.frame.locator(".review .mark")).to_have_text(["", *["closer"] * 4])
    await player.sees("found 1 of the 3 ladders at par")
    lit = player.frame.locator(".map .is-own text")
    await expect(lit).to_have_text([word.upper() for word in COLD_TO_WARM])
    assert await player.frame.locator(".map path.is-own").count() == 4
    figures = player.frame.locator(".figures li")
    await expect(figures).to_contain_text(["10 points", "1 day streak", "to the next puzzle"])
    names = await player.frame.locator(".standings bdi").all_text_contents()
    assert sorted(names) == ["alice", f"player{BOB}"]  # They may have finished in one second.

    await host.ready()
    await player.press("Share")
    await player.sees("Shared with the server.")
    assert host.server.posted()[-1] == (
        "**Daily #1** · alice\n4 steps · par 4 · no hints · streak 1\n🟩🟩🟩🟩 ⭐"
    )
    await player.page.reload()
    await expect(player.frame.locator("footer .button")).to_have_text(["Copy", "Shared"])
    await player.press("Practice")
    await expect(player.frame.locator(".eyebrow")).to_contain_text("Practice · ")
    await player.page.reload()
    await expect(player.frame.locator(".eyebrow")).to_contain_text("Practice · ")
    await expect(player.frame.get_by_role("dialog")).to_have_count(0)
    await player.page.go_back()
    await player.sees("A perfect climb")


@pytest.mark.slow
async def test_a_whole_game_can_be_played_by_keyboard_alone(host, open_board):
    player = await open_board(link := await host.link(), device=DESKTOP, is_new=True)
    keys = player.page.keyboard
    await player.sees("type a whole word")
    await keys.press("Enter")

    await player.type("COR")
    await player.sees("not enough letters")
    for key in ["x", "x", "Backspace", "d", "Enter"]:
        await keys.press(key)
    await player.stands_on("cord")
    for key in ["ArrowLeft", "e", "Control+z", "ArrowRight", "ArrowRight", "a"]:
        await keys.press(key)
    await player.stands_on("card")
    await expect(player.frame.locator(".status-area [role=status]")).to_have_text(
        "You are on card. Steps: 2."
    )
    for key in ["Tab", "Tab", "Enter"]:
        await keys.press(key)
    await player.sees("letter 1")
    for key in ["Tab", "Tab", "ArrowRight", "Enter"]:  # The W key.
        await keys.press(key)
    await player.stands_on("ward")
    await player.type("warm")

    await expect(player.frame.get_by_role("heading", level=2)).to_be_focused()
    await player.sees("4 steps · par 4 · 1 hint")
    assert host.stored_moves(link) == COLD_TO_WARM[1:]


@pytest.mark.slow
async def test_a_tile_changes_at_once_and_a_refused_word_shakes_and_says_why(
    host, open_board, new_context
):
    context = await new_context(**PHONE, reduced_motion="no-preference")
    player = await open_board(link := await host.link(), context)
    held = []
    await player.page.route("**/move", lambda route: held.append(route))
    await player.word()
    await player.page.evaluate("""() => {
        const row = document.querySelector(".is-current .tiles"), animate = row.animate;
        row.animate = (...frames) => { window.hasShaken = true; animate.apply(row, frames) };
    }""")
    await player.touch(player.tiles.nth(2))

    in_the_same_task = await player.button("Z").evaluate(
        "key => { key.click(); return document.querySelector('.is-current').textContent }"
    )
    assert in_the_same_task == "COZD"
    await player.step("cozy")
    await player.page.unroute("**/move")  # This lets the held request go.

    await player.sees("COZD is not in the word list. I also took back COZY.")
    assert await player.page.evaluate("window.hasShaken")
    await player.stands_on("cold")
    await player.step("cozd")
    await player.stands_on("cold")
    await player.press("R")  # The tile is suggested.
    await player.stands_on("cord")
    await player.step("cold")
    await player.sees("COLD is in your ladder")
    await player.type("warm")
    await player.sees("WARM changes 3 letters of CORD")
    assert host.stored_moves(link) == ["cord"]


@pytest.mark.slow
async def test_undo_both_hints_and_giving_up(host, open_board):
    player = await open_board(await host.link())
    await expect(player.button("Undo")).to_be_disabled()
    await player.step("bold")
    await player.press("Undo")
    await player.stands_on("cold")

    await player.press("Hint")
    await expect(player.button("Letter 3: L, hinted")).to_be_visible()
    await expect(player.frame.locator(".key.is-hinted")).to_have_count(0)
    await player.press("Hint")
    await player.sees("Play CORD.")
    await expect(player.frame.locator(".key.is-hinted")).to_have_text("R")
    await expect(player.button("Hint")).to_be_disabled()

    await player.press("Give up")
    await player.sees("You score 0")
    await player.press("Keep playing")
    await player.step("cord")
    await player.press("Give up")
    await player.press("Yes, give up")
    await player.sees("1 step · par 4 · 2 hints")
    await player.sees("At par: COLD → CORD → CARD → WARD → WARM")
    await expect(player.frame.locator(".map .is-own text")).to_have_text(["COLD", "CORD"])


@pytest.mark.slow
async def test_a_move_made_anywhere_shows_everywhere(host, open_board):
    opening = host.server.slash("daily")
    message_board = await opening
    player = await open_board(message_board.link)
    second_tab = await open_board(player.page.url.split("&")[0], player.page.context)
    assert token_of(message_board.link) not in player.page.url

    await player.step("cord")
    await second_tab.stands_on("cord")
    edited = await opening
    assert "cold → co**r**d → …" in edited
    assert edited.payload["is_private"]

    host.server.chat("!guess card")
    await player.stands_on("card")
    await second_tab.stands_on("card")
    await host.guess("ward warm")
    await player.sees("A perfect climb")


@pytest.mark.slow
async def test_others_and_their_rungs_are_shown_live_and_names_stay_text(host, open_board):
    host.server.nicks[str(BOB)] = name = "<img src=x onerror=alert(1)>"
    player = await open_board(await host.link())
    await player.sees("Nobody else is on this puzzle yet.")
    chips = player.frame.locator(".climber")

    await host.guess("cord word", by=BOB)
    await expect(chips).to_contain_text([f"{name}2 steps so far"])
    await host.guess("ward warm", by=BOB)
    await expect(chips).to_contain_text([f"{name}solved in 4 steps"])
    await player.type(*COLD_TO_WARM[1:])
    await expect(player.frame.locator(".standings bdi").get_by_text(name)).to_be_visible()
    assert await player.frame.locator("img").count() == 0


@pytest.mark.slow
async def test_a_banned_member_is_not_shown_climbing(host, open_board):
    await host.server.slash("scores ban", member=((6, "users"), payloads.user(BOB)))
    for user_id in (BOB, BOB + 1):
        await host.guess("cord", by=user_id)
    player = await open_board(await host.link())

    await expect(player.frame.locator(".climber bdi")).to_have_text([f"player{BOB + 1}"])


@pytest.mark.slow
async def test_a_duel_shows_the_rival_and_then_who_won(host, open_board):
    alices, bobs, answer = await host.begin_duel()
    alice, bob = await open_board(alices), await open_board(bobs)
    await alice.sees(f"Duel against player{BOB}")
    await expect(alice.button("Hint")).to_have_count(0)

    await bob.step(answer[1])
    await expect(alice.frame.locator(".climber")).to_contain_text("1 step so far")
    await alice.step(*answer[1:])
    await alice.sees(f"Waiting for player{BOB}.")
    await expect(alice.button("Share")).to_have_count(0)
    await bob.press("Give up")
    await bob.sees("You lose, unless your opponent gives up too.")
    await bob.press("Yes, give up")

    await expect(bob.frame.get_by_role("heading", level=2)).to_contain_text("alice wins")
    await expect(alice.frame.get_by_role("heading", level=2)).to_contain_text("You win")
    await expect(alice.frame.get_by_role("heading", name=f"player{BOB}")).to_be_visible()


@pytest.mark.slow
async def test_the_finish_offers_a_missed_daily_from_the_archive(host, open_board, new_context):
    host.sql(
        "UPDATE days SET date = date(date, '-1 day'), starts_at = 1, ends_at = ends_at - 90000"
    )
    context = await new_context(**PHONE, permissions=["clipboard-read", "clipboard-write"])
    player = await open_board(await host.link(command="practice"), context)
    await player.press("Give up")
    await player.press("Yes, give up")

    await player.press("Archive #1")
    await player.stands_on("cold")
    await player.type(*COLD_TO_WARM[1:])
    await player.press("Copy")

    await player.sees("Copied.")
    copied = await player.page.evaluate("navigator.clipboard.readText()")
    assert copied == "**Archive #1** · alice\n4 steps · par 4 · no hints\n🟩🟩🟩🟩 ⭐"
    await expect(player.button("Archive #1")).to_have_count(0)
    assert host.sql("SELECT * FROM results") == []


@pytest.mark.slow
async def test_an_expired_link_says_how_to_get_another_which_sends_the_waiting_move(
    host, open_board
):
    player = await open_board(link := await host.link())
    await player.stands_on("cold")
    host.sql("UPDATE web_sessions SET expires_at = 1")
    host.sql("UPDATE web_browsers SET expires_at = 1")
    await player.recheck_the_session_before_a_move()

    await player.step("cord")
    await player.sees("This link has expired.")
    await player.sees("use /daily or /practice, and press Open board")

    fresh = await host.link(ALICE)
    assert (game_of(fresh), fresh != link) == (game_of(link), True)
    await open_link(player.page, fresh)
    await player.stands_on("cord")
    assert host.stored_moves(link) == ["cord"]


@pytest.mark.slow
async def test_thumbs_may_overlap_and_a_double_tap_on_the_last_letter_shares_nothing(
    host, open_board
):
    await host.guess("cord card")
    player = await open_board(await host.link())
    await player.word()
    touch = await player.page.context.new_cdp_session(player.page)
    thumbs = []
    for number, target in enumerate([player.tiles.first, player.button("W")]):
        box = await target.bounding_box()
        thumbs.append({"id": number, "x": box["x"] + 9, "y": box["y"] + 9})
        await touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": thumbs})
    await touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    await player.stands_on("ward")

    await player.stop_the_clock()
    key = await player.button("M").bounding_box()
    await player.step("warm")
    await player.sees("A perfect climb")
    under = "({x, y}) => document.elementFromPoint(x + 9, y + 20).closest('button')?.innerText"
    assert await player.page.evaluate(under, key) is None
    await player.page.clock.run_for(1000)
    assert await player.page.evaluate(under, key) == "Share"


@pytest.mark.slow
async def test_a_suggested_tile_takes_a_tapped_letter_and_gives_way_to_a_typed_word(
    host, open_board
):
    player = await open_board(link := await host.link())
    await player.step("zold")
    await player.sees("not in the word list")
    await player.type("cord")
    await player.stands_on("cord")

    await player.press("Hint")
    await player.sees("Change letter")
    await player.press("Hint")
    await player.touch(player.frame.locator(".key.is-hinted"))
    await player.stands_on("card")
    assert host.stored_moves(link) == ["cord", "card"]


@pytest.mark.slow
async def test_a_suggested_tile_has_its_own_look_and_takes_a_typed_letter(host, open_board):
    player = await open_board(link := await host.link(), device=DESKTOP)
    await player.press("Hint")
    await player.sees("Change letter 3")
    await expect(player.tiles.nth(2)).to_have_attribute("aria-pressed", "false")
    await expect(player.tiles.nth(2)).to_have_css("outline-style", "dotted")

    await player.page.keyboard.press("z")
    await expect(player.tiles).to_have_text([*"COZD"])
    await player.page.keyboard.press("Enter")
    await player.sees("COZD is not in the word list")
    await player.type("r")

    await player.stands_on("cord")
    assert host.stored_moves(link) == ["cord"]


@pytest.mark.slow
async def test_a_double_tap_buys_one_hint_and_answers_no_question(host, open_board):
    player = await open_board(await host.link())
    await player.word()
    await player.stop_the_clock()
    page, spot = player.page, await centre_of(player.button("Hint"))

    await page.touchscreen.tap(*spot)
    await player.sees("Change letter 3")
    await page.touchscreen.tap(*spot)
    await player.step("cord", "card")
    await player.stands_on("card")
    assert host.sql("SELECT word, stage FROM hints") == [("cold", 1)]
    for _ in range(2):
        await player.touch(player.button("Undo"))
    await player.stands_on("cold")

    await player.touch(player.button("Give up"))
    x, y = await centre_of(player.button("Give up"))
    yes_x, yes_y = await centre_of(player.button("Yes, give up"))
    move = f"dialog => dialog.style.translate = '{x - yes_x}px {y - yes_y}px'"
    await page.locator("dialog").evaluate(move)  # On some screens it opens under the finger.
    await page.touchscreen.tap(x, y)
    await expect(player.frame.get_by_role("dialog")).to_be_visible()
    await page.clock.run_for(1000)
    await page.touchscreen.tap(x, y)
    await player.sees("You gave up")


@pytest.mark.slow
async def test_undo_on_a_refused_word_removes_only_that_word(host, open_board):
    await host.guess("cord")
    player = await open_board(await host.link())
    await player.word()
    await player.stop_the_clock()

    await player.step("cxrd")
    await player.sees("not in the word list")
    await player.press("Undo")

    await player.stands_on("cord")


@pytest.mark.slow
async def test_a_question_does_not_outlast_its_game(host, open_board):
    player = await open_board(await host.link())
    await player.press("Give up")
    await host.guess("cord card ward warm")

    await player.sees("A perfect climb")
    await expect(player.frame.get_by_role("dialog")).to_have_count(0)


@pytest.mark.slow
async def test_the_last_hour_of_a_daily_is_pointed_out(host, open_board):
    link = await host.link()
    host.sql("UPDATE days SET ends_at = ?", int(time.time()) - 60)
    await (await open_board(link)).sees("There is a new daily. This one counts until")
