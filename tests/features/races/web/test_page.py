"""A race in a real browser, against the real process."""

import re
import time
from functools import partial

import pytest
from playwright.async_api import expect

from bot.locales.catalogues import catalogue
from tests.features.races.web.party import WebParty
from tests.features.webboard.parent import open_activity
from tests.features.webboard.rig import BOB, CYD, PHONE, SIDEWAYS
from tests.hosting.loopback_discord import LAUNCHED
from tests.hosting.payloads import ALICE

DEE = 4004
MARKUP = "<img src=x> **Cyd** with a long name"
NAMES = {ALICE: "Wren", BOB: "Bartholomew", CYD: MARKUP, DEE: "Dee"}
CUT_OFF = """() => [...document.querySelectorAll("html, button:not(.tile), h1, h2, .plinth")]
    .filter((each) => each.checkVisibility() && each.scrollWidth > each.clientWidth + 1)
    .map((each) => each.textContent)"""


@pytest.fixture(autouse=True)
def names(server):
    server.nicks |= {str(user_id): name for user_id, name in NAMES.items()}


async def at_stage(player, stage):
    await expect(player.frame.locator(".race")).to_have_attribute("data-stage", stage)


async def seconds_shown(player):
    minutes, seconds = (await player.frame.locator(".clock b").text_content()).split(":")
    return 60 * int(minutes) + int(seconds)


async def tour(host, open_board, context, start="Start"):
    """Plays a whole race of two rounds as Alice, and yields each state's name with her page."""
    party = await WebParty.open(host, BOB, CYD, DEE, rounds=2)
    player = await open_board(party.links[ALICE], context)
    await player.sees(MARKUP)
    yield "lobby", player
    await player.press(start)
    await at_stage(player, "countdown")
    yield "countdown", player

    ladder = await party.round(1)
    await player.stands_on(ladder[0])
    await party.solve(ladder, BOB)
    await host.guess(ladder[1], by=CYD)
    await player.step(ladder[1])
    await expect(player.frame.locator(".climber .medal")).to_have_text("1")
    yield "round", player
    await player.step(*ladder[2:])
    await at_stage(player, "round")
    await expect(player.frame.locator("h2")).to_contain_text("2 +12")
    yield "waiting", player
    await party.solve(ladder, CYD, DEE)
    await at_stage(player, "break")
    await expect(player.frame.locator(".best")).to_contain_text(" → ".join(ladder).upper())
    yield "standings", player

    ladder = await party.round(2)
    await player.stands_on(ladder[0])
    await player.step(*ladder[1:])
    await at_stage(player, "round")
    await party.solve(ladder, CYD, BOB, DEE)
    await at_stage(player, "over")
    await expect(player.frame.locator(".podium bdi")).to_have_text(["Wren", "Bartholomew", MARKUP])
    yield "podium", player


async def test_a_racer_plays_from_the_lobby_to_the_podium_and_on_to_a_rematch(host, open_board):
    party = await WebParty.open(host, BOB)
    player = await open_board(party.links[BOB])
    await player.sees("Wren or a moderator")
    await party.start()

    ladder = await party.round(1)
    await player.stands_on(ladder[0])
    await host.guess(ladder[1], by=BOB)
    await player.stands_on(ladder[1])
    await player.step(*ladder[2:])
    await player.sees("+13 points")
    await party.solve(ladder, ALICE)
    await player.sees("Bartholomew wins")

    rematch = await host.server.say("!race")
    await host.server.press(rematch, "Join", by=BOB)
    await at_stage(player, "lobby")
    assert player.page.url.endswith("#match=2")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scheme", "code", "locale"),
    [
        ("light", "en", "en-US"),
        ("dark", "de", "de"),
        ("light", "fr", "fr"),
        ("dark", "es", "es-419"),
        ("light", "pt", "pt-BR"),
    ],
)
async def test_every_state_fits_a_phone_and_passes_axe(
    host, open_board, new_context, axe, scheme, code, locale
):
    host.server.locale = locale
    context, faults = await new_context(**PHONE, color_scheme=scheme), {}

    async for state, player in tour(host, open_board, context, catalogue(code).gettext("Start")):
        page = player.page
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(axe)
        results = await page.evaluate("axe.run({ preload: false, resultTypes: ['violations'] })")
        faults[state] = [(v["id"], v["nodes"][0]["html"]) for v in results["violations"]]
        faults[state] += await page.evaluate(CUT_OFF)
        assert await page.locator("img").count() == 0

    assert (len(faults), {state: found for state, found in faults.items() if found}) == (6, {})


@pytest.mark.slow
async def test_the_clock_is_the_servers_and_covers_no_control(host, open_board, new_context):
    party = await WebParty.open(host, BOB)
    context = await new_context(**PHONE)
    await context.clock.set_system_time(time.time() + 3600)
    player = await open_board(party.links[BOB], context)
    await party.start()
    await player.stands_on((await party.round(1))[0])

    [(closes_at,)] = host.sql("SELECT closes_at FROM races")
    assert await seconds_shown(player) == pytest.approx(closes_at - time.time(), abs=3)
    for device in (PHONE, SIDEWAYS):
        await player.page.set_viewport_size(device["viewport"])
        for each in await player.frame.locator(".clock b, .key, .tool, .is-current").all():
            await expect(each).to_be_in_viewport(ratio=1)
        clock = await player.frame.locator(".clock").bounding_box()
        controls = await player.frame.locator(".controls").bounding_box()
        assert clock["y"] + clock["height"] <= controls["y"]


@pytest.mark.slow
async def test_a_reload_a_lost_connection_and_a_restart_all_lead_back(host, open_board):
    party = await WebParty.open(host, BOB, rounds=2)
    player = await open_board(party.links[BOB])
    await party.start()
    ladder = await party.round(1)
    await player.stands_on(ladder[0])
    await player.step(ladder[1])
    while "1 step so far" not in await party.messages[BOB]:  # The board in chat follows.
        pass

    await player.page.reload()
    await player.stands_on(ladder[1])

    await player.page.context.set_offline(True)
    await player.sees("Reconnecting")
    await party.solve(ladder, ALICE, BOB)
    ladder = await party.round(2)
    await player.page.context.set_offline(False)
    await player.stands_on(ladder[0])

    await host.process.kill()
    await player.step(ladder[1])
    await host.start()
    await player.stands_on(ladder[1])
    await player.step(*ladder[2:])
    await party.solve(ladder, ALICE)
    await at_stage(player, "over")
    await player.press("Play")
    await player.stands_on("cold")


@pytest.mark.slow
async def test_when_time_runs_out_the_page_goes_on_and_the_racer_can_leave(host, open_board):
    party = await WebParty.open(host, BOB, rounds=2, seconds=20)
    player = await open_board(party.links[BOB])
    await party.start()
    await party.solve(await party.round(1), ALICE)
    await player.press("Give up")

    await expect(player.frame.locator(".clock.is-late")).to_be_visible(timeout=30_000)
    await player.sees("Time is up")
    await expect(player.frame.locator("dialog")).to_have_count(0)
    await player.press("Leave")

    await player.sees("You are not in this race")
    await party.join(BOB)
    await player.stands_on((await party.round(2))[0])


@pytest.mark.slow
async def test_play_launches_the_activity_which_opens_the_race(activity_host, new_context):
    host, activities = activity_host, activity_host.server.activities
    party = await WebParty.open(host, BOB)
    assert await host.server.press(await host.server.say("!daily"), "Play") == LAUNCHED
    authorize = partial(activities.authorize, ALICE)
    context = await new_context(**PHONE)
    player = await open_activity(context, host, activities.start(ALICE), authorize)
    await player.press("Start climbing")
    await player.stands_on("cold")
    await player.sees("Nobody else")  # Its socket is open.

    assert await host.server.press(await party.join(ALICE), "Open as Activity") == LAUNCHED
    await at_stage(player, "lobby")
    await player.press("Start")
    ladder = await party.round(1)
    await player.stands_on(ladder[0])

    assert await party.join(CYD) == LAUNCHED
    await expect(player.frame.locator(".climber")).to_have_count(2)
    host.server.permissions.use_embedded_activities = False
    assert re.search(f"{ladder[0]} → {ladder[-1]}", await party.join(DEE), re.IGNORECASE)


@pytest.mark.slow
async def test_in_a_crowd_the_racers_own_row_stays_in_view(host, open_board):
    crowd = range(5000, 5024)
    party = await WebParty.open(host, *crowd)
    player = await open_board(party.links[ALICE])
    await party.start()

    await party.solve(await party.round(1), *crowd, ALICE)

    await at_stage(player, "over")
    own_row = player.frame.locator("[aria-current]")
    await expect(own_row).to_contain_text("Wren")
    await expect(own_row).to_be_in_viewport(ratio=1, timeout=2000)
