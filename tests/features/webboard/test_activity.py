"""The board as an Activity: the unmodified SDK, in a frame on another origin."""

import asyncio
from functools import partial

import discord
import pytest
from playwright.async_api import expect

from tests.features.webboard.parent import open_activity, set_layout
from tests.features.webboard.rig import BOB, DESKTOP, PHONE, Client, public
from tests.hosting.launcher import until
from tests.hosting.loopback_activities import ENTRY_POINT_COMMAND
from tests.hosting.loopback_discord import LAUNCHED
from tests.hosting.payloads import ALICE, APPLICATION_ID, FOREIGN_GUILD_ID


@pytest.fixture
def host(activity_host):
    return activity_host


@pytest.fixture
def join(host, new_context):
    async def join(device=PHONE, authorize=None):
        activities = host.server.activities
        authorize = authorize or partial(activities.authorize, ALICE)
        context = await new_context(**device)
        player = await open_activity(context, host, activities.start(ALICE), lambda: authorize())
        player.by_touch = device is PHONE
        return player

    return join


@pytest.fixture
def sign_in(host, http):
    async def sign_in(code, instance_id):
        body = {"code": code, "instance_id": instance_id}
        async with http.post(f"{host.origin}/api/sign-in", json=body) as answer:
            return answer.status, await answer.json()

    return sign_in


async def test_play_launches_the_daily_which_is_played_by_touch_and_shared(host, join):
    host.server.nicks[str(ALICE)] = "Wren"
    card = await host.server.say("!daily")
    assert await host.server.press(card, "Play") == LAUNCHED

    player = await join()
    await player.press("Start climbing")
    await player.step("cord", "card")
    await player.stands_on("card")
    await host.guess("ward")
    await player.stands_on("ward")
    await player.step("warm")
    await player.press("Share")

    await player.sees("Shared with the server.")
    assert host.server.posted()[-1].startswith("**Daily #1** · Wren\n4 steps")
    assert host.sql("SELECT user_id, name FROM players") == [(ALICE, "Wren")]
    assert await player.page.evaluate("commands") == ["AUTHORIZE", "AUTHENTICATE", "SUBSCRIBE"]
    await player.press("Copy")  # This frame may not use the clipboard.
    await expect(player.frame.get_by_role("textbox")).to_have_value(host.server.posted()[-1])


@pytest.mark.slow
async def test_the_activity_opens_the_game_that_play_was_pressed_for(host, join):
    invitation = await host.server.say("!practice")
    assert await host.server.press(invitation, "Play") == LAUNCHED
    player = await join(DESKTOP)
    await player.press("Start climbing")
    await expect(player.frame.locator(".eyebrow")).to_contain_text("Practice · ")
    await player.page.wait_for_timeout(500)  # Nothing on a practice board shows its socket.

    await host.server.press(await host.server.say("!daily"), "Play")
    await player.stands_on("cold")
    await player.type("cord", "card", "ward", "warm")
    await player.sees("A perfect climb")


@pytest.mark.slow
async def test_picture_in_picture_and_safe_areas(host, join):
    player = await join()
    await player.press("Start climbing")
    await player.frame.evaluate("""() => {
        document.documentElement.style.setProperty("--discord-safe-area-inset-top", "60px");
        document.documentElement.style.setProperty("--discord-safe-area-inset-bottom", "30px");
    }""")
    assert (await player.frame.locator("header").bounding_box())["y"] >= 60
    enter = await player.button("Enter").bounding_box()
    assert enter["y"] + enter["height"] <= 640 - 30

    await set_layout(player, 1)
    await player.page.set_viewport_size({"width": 200, "height": 120})
    await expect(player.frame.locator(".keyboard")).to_be_hidden()
    for part in ["h1", ".is-current .tiles", ".is-target .tiles"]:
        await expect(player.frame.locator(part)).to_be_in_viewport(ratio=1)
    await set_layout(player, 0)
    await expect(player.frame.locator(".keyboard")).to_be_attached()
    await expect(player.frame.locator("html")).not_to_have_class("is-pip")


@pytest.mark.slow
async def test_declining_to_sign_in_points_back_to_chat(join):
    player = await join(authorize=lambda: None)
    await player.sees("use /daily to play in chat")


async def test_a_refused_launch_gives_the_message_board_at_once(host):
    host.server.activities.may_launch = False
    board = await host.server.press(await host.server.say("!daily"), "Play")

    assert "COLD → WARM" in board
    assert board.payload["is_private"]
    assert board.link


async def test_an_unverified_apps_play_gives_the_message_board_with_a_button_to_launch(idle_host):
    host, server = idle_host, idle_host.server
    host.turn_activity_on()
    server.activities.is_verified = False
    await host.start()

    board = await server.press(await server.say("!daily"), "Play")
    assert "Guess" in board.labels
    assert host.sql("SELECT * FROM web_launches") == []

    board = await server.press(board, "Hint")
    assert await server.press(board, "Open as Activity", by=BOB) != LAUNCHED
    assert await server.press(board, "Open as Activity") == LAUNCHED
    launched = host.sql("SELECT user_id, game_id FROM web_launches")
    assert launched == host.sql("SELECT user_id, game_id FROM games")

    server.activities.may_launch = False
    assert "did not open" in await server.press(board, "Open as Activity")


async def test_play_launches_only_with_the_permission_and_in_a_text_or_voice_channel(host):
    server, kinds = host.server, discord.ChannelType
    card = await server.say("!daily")
    launches = []
    for kind in (kinds.voice, kinds.news, kinds.public_thread, kinds.text):
        server.channel_type = kind
        launches.append(await server.press(card, "Play") == LAUNCHED)
    assert launches == [True, False, False, True]

    server.permissions.use_embedded_activities = False
    assert "COLD → WARM" in await server.press(card, "Play")


async def test_only_a_public_play_button_launches(host):
    board = await host.server.slash("daily")
    question = await host.server.press(board, "Give up")
    assert "COLD → WARM" in await host.server.press(question, "Keep playing")

    bob = (6, "users"), {"id": str(BOB), "username": "bob", "discriminator": "0", "avatar": None}
    challenge = public(await host.server.slash("duel", member=bob))
    card = public(await host.server.press(challenge, "Accept", by=BOB))
    assert await host.server.press(card, "Play") == LAUNCHED
    assert host.sql("SELECT mode FROM web_launches JOIN games USING (game_id)") == [("duel",)]


async def test_play_gives_the_message_board_while_the_portal_has_activities_off(idle_host):
    idle_host.turn_activity_on()
    idle_host.server.activities.are_on = False
    await idle_host.start()

    card = await idle_host.server.say("!daily")
    board = await idle_host.server.press(card, "Play")
    assert ("Guess" in board.labels, "Open as Activity" in board.labels) == (True, False)


async def test_the_entry_point_is_carried_through_the_sync_and_answered(host):
    [commands] = await until(lambda: host.server.syncs)

    assert ENTRY_POINT_COMMAND in commands
    assert "daily" in [command["name"] for command in commands]
    assert await host.server.use_entry_point() == LAUNCHED


async def test_a_sign_in_needs_a_real_code_of_someone_in_a_real_instance(host, sign_in):
    activities = host.server.activities
    instance, code = activities.start(ALICE), activities.authorize(ALICE)

    assert (await sign_in(code, "i-unknown"))[0] == 403
    assert not host.server.seen("OAUTH .*")
    assert (await sign_in("made-up", instance))[0] == 403
    assert (await sign_in(activities.authorize(BOB), instance))[0] == 403
    assert (await sign_in(code, "../../users/@me"))[0] == 400
    assert host.sql("SELECT * FROM web_sessions") == []
    assert (await sign_in(code, instance))[0] == 200
    assert (await sign_in(code, instance))[0] == 403


async def test_refused_exchanges_are_throttled_without_locking_out_others(host, sign_in):
    activities = host.server.activities
    instance = activities.start(BOB)

    answers = await asyncio.gather(*(sign_in("made-up", instance) for _ in range(20)))

    assert sorted(status for status, _ in answers) == [403] * 5 + [429] * 15
    assert len(host.server.seen("OAUTH .*")) == 5
    assert (await sign_in(activities.authorize(ALICE), activities.start(ALICE)))[0] == 200


@pytest.mark.parametrize("guild_id", [None, FOREIGN_GUILD_ID])
async def test_outside_the_bots_servers_it_offers_the_world_daily(host, sign_in, http, guild_id):
    activities = host.server.activities
    instance = activities.start(ALICE, guild_id=guild_id)
    _, session = await sign_in(activities.authorize(ALICE), instance)
    page = Client(http, f"{host.origin}/#game=0&token={session['token']}")

    _, visit = await page.call("visit", {})
    assert visit["game"]["title"].startswith("World daily")
    assert (await page.call("games", {"mode": "daily"}))[1]["error"]["code"] == "no_daily"
    page.game = visit["game"]["id"]
    live = await page.socket(origin=f"https://{APPLICATION_ID}.discordsays.com")
    assert (await page.hear(live))["others"] == []
    assert not (await page.act("give-up"))["finish"]["share"]["can_post"]


@pytest.mark.slow
async def test_the_home_and_its_pages_work_in_the_frame(join):
    player = await join()
    await player.press("Start climbing")
    await player.step("cord")

    await player.follow("Menu")
    await player.follow("Past dailies")
    await player.sees("Not played")
    await player.frame.locator("button.day").tap()

    await player.stands_on("cord")
