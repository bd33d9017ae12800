"""Staying signed in, through the routes that the page calls."""

import asyncio
import time

import aiohttp
import pytest

from tests.features.webboard.rig import BOB, Client, game_of, token_of
from tests.hosting.payloads import ALICE, GUILD_ID

DAY = 24 * 3600
SERVERS = GUILD_ID, GUILD_ID + 1


@pytest.fixture
async def new_browser(host):
    """Returns a client with a cookie jar of its own, signed in by that link."""
    sessions = []

    async def new_browser(link=None):
        sessions.append(aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)))
        browser = Client(sessions[-1], link or await host.link())
        assert (await browser.call("browser/sign-in", {"is_confirmed": True}))[0] == 200
        return browser

    await host.ready()
    yield new_browser
    for session in sessions:
        await session.close()


async def resume(browser, **wanted):
    status, answer = await browser.call("browser/resume", wanted)
    browser.token = answer.get("token", browser.token)
    return status


async def test_a_sign_in_lasts_ninety_days_from_the_last_visit(host, new_browser):
    browser = await new_browser()
    [cookie] = browser.http.cookie_jar
    assert (cookie["max-age"], cookie["httponly"], cookie["samesite"]) == (
        "7776000",
        True,
        "Strict",
    )

    host.sql("UPDATE web_browsers SET expires_at = expires_at - ?", 89 * DAY)
    assert await resume(browser) == 200
    [(expires_at,)] = host.sql("SELECT expires_at FROM web_browsers")
    assert expires_at == pytest.approx(time.time() + 90 * DAY, abs=60)

    host.sql("UPDATE web_browsers SET expires_at = expires_at - ?", 90 * DAY)
    assert await resume(browser) == 401


async def test_nothing_in_the_database_lets_anyone_in(host, new_browser, http):
    browser = await new_browser(link := await host.link())
    [cookie] = browser.http.cookie_jar
    stored = b"".join(path.read_bytes() for path in host.folder.rglob("*.db*"))
    [(session_key, browser_key)] = host.sql("SELECT session_key, browser_key FROM web_sessions")

    assert session_key.encode() in stored
    assert [each for each in (browser.token, cookie.value) if each[-43:].encode() in stored] == []
    thief = Client(http, link)
    for thief.token in (session_key, f"{session_key}.", cookie.value):
        assert (await thief.call("visit", {}))[0] == 401
    for stolen in (browser_key, token_of(link)):
        assert (await thief.call("browser/resume", {}, cookies={cookie.key: stolen}))[0] == 401


async def test_forged_and_dead_tokens_hold_up_no_player_after_a_restart(host, client, http):
    dead = await client()
    host.sql("UPDATE web_sessions SET expires_at = 1")
    players = [await client(by) for by in (ALICE, *range(5000, 5010))]
    forged = Client(http, f"{host.origin}/#game=1&token={'x' * 16}.{'y' * 43}")
    await host.process.kill()
    await host.start()

    callers = [*[forged, dead] * 250, *players]
    answers = await asyncio.gather(*(each.call("games/{game}") for each in callers))

    assert [status for status, _ in answers] == [401] * 500 + [200] * len(players)


async def test_a_link_changes_who_a_browser_is_only_when_confirmed(host, new_browser):
    host.server.nicks |= {str(ALICE): "Wren", str(BOB): "Otter"}
    browser = await new_browser()
    own = browser.token
    assert (await browser.call("browser/sign-in", {}))[1] == {"is_signed_in": True}

    browser.token = bobs = token_of(await host.link(BOB))
    question = {"is_signed_in": False, "name": "Otter", "signed_in_as": "Wren"}
    assert (await browser.call("browser/sign-in", {}))[1] == question
    assert host.sql("SELECT user_id FROM web_browsers") == [(ALICE,)]

    await browser.call("browser/sign-in", {"is_confirmed": True})
    assert host.sql("SELECT user_id FROM web_browsers") == [(BOB,)]
    for browser.token, status in [(own, 401), (bobs, 200)]:
        assert (await browser.call("home"))[0] == status


@pytest.mark.parametrize("way", ["here", "everywhere", "from chat", "erasure"])
async def test_signing_out(host, new_browser, way):
    here, there, bobs = (
        await new_browser(),
        await new_browser(),
        await new_browser(await host.link(BOB)),
    )
    kept_cookies = {cookie.key: cookie.value for cookie in here.http.cookie_jar}

    if way == "from chat":
        await host.server.press(await host.server.slash("privacy"), "Sign out everywhere")
    elif way == "erasure":
        question = await host.server.press(await host.server.slash("privacy"), "Erase my data")
        await host.server.press(
            question, question.payload["components"][0]["components"][0]["label"]
        )
    else:
        await here.call("browser/sign-out", {"everywhere": way == "everywhere"})

    assert (await here.call("home"))[0] == 401
    assert (await here.call("browser/resume", {}, cookies=kept_cookies))[0] == 401
    assert (await resume(there), await resume(bobs)) == (200 if way == "here" else 401, 200)


@pytest.mark.parametrize("everywhere", [False, True])
async def test_signing_out_stops_the_very_next_move(host, new_browser, everywhere):
    browser = await new_browser()
    await browser.play("cord")
    assert (await browser.call("browser/sign-out", {"everywhere": everywhere}))[0] == 200
    assert (await browser.call("games/{game}/move", {"version": 1, "word": "card"}))[0] == 401


async def test_a_player_switches_servers_and_loses_one_that_they_leave(host, new_browser):
    await host.add_second_server()
    browser = await new_browser()
    await host.link(guild=1)
    servers = (await browser.call("home"))[1]["servers"]
    assert {each["id"]: each["is_current"] for each in servers} == {
        str(GUILD_ID): True,
        str(GUILD_ID + 1): False,
    }
    assert await resume(browser, server=str(GUILD_ID + 1)) == 200
    assert (await browser.call("games/{game}"))[0] == 404
    assert await resume(browser, server="12345") == 409
    assert await resume(browser, game=browser.game) == 200
    assert (await browser.call("games/{game}"))[0] == 200

    host.server.former_members.add(ALICE)
    host.sql("UPDATE web_members SET checked_at = checked_at - 3599")
    host.sql("UPDATE players SET seen_at = seen_at - 3599")

    assert (await browser.call("leaderboard", {}))[0] == 401
    assert await resume(browser) == 200
    assert (await browser.call("games/{game}"))[0] == 404
    assert (await browser.call("leaderboard", {}))[0] == 409
    assert (await browser.call("home"))[1]["servers"] == []
    assert "World daily" in (await browser.call("visit", {}))[1]["game"]["title"]


@pytest.mark.parametrize("everywhere", [False, True])
async def test_a_page_that_outlived_its_token_can_sign_out(host, new_browser, everywhere):
    here, there = await new_browser(), await new_browser()
    host.sql("UPDATE web_sessions SET expires_at = 1")

    assert (await here.call("browser/sign-out", {"everywhere": everywhere}))[0] == 200

    assert (await resume(here), await resume(there)) == (401, 401 if everywhere else 200)


async def test_signing_out_ends_a_link_that_another_browser_opened_too(host, new_browser, http):
    link = await host.link()
    borrowed, own = await new_browser(link), await new_browser(link)
    assert await resume(borrowed) == 200

    await borrowed.call("browser/sign-out", {})

    assert (await Client(http, link).call("home"))[0] == 401
    assert await resume(own) == 200


@pytest.mark.parametrize("place", ["a DM", "a server without the bot"])
async def test_a_game_from_elsewhere_outlasts_its_link(host, new_browser, place):
    await host.add_second_server()
    browser = await new_browser()
    await host.link(guild=1)
    host.sql("UPDATE web_members SET checked_at = checked_at + 9 WHERE server_id <> ?", GUILD_ID)
    link = await host.link(command="practice", guild=None)
    if place == "a DM":
        host.sql("UPDATE puzzles SET drawn_for = NULL WHERE drawn_for NOT IN (?, ?)", *SERVERS)
        host.sql("UPDATE web_sessions SET server_id = 0 WHERE NOT has_daily")
    browser.token, browser.game = token_of(link), game_of(link)
    await browser.call("browser/sign-in", {})
    host.sql("UPDATE web_sessions SET expires_at = 1")

    assert await resume(browser, game=browser.game) == 200
    assert (await browser.call("games/{game}"))[0] == 200

    assert await resume(browser) == 200
    servers = (await browser.call("home"))[1]["servers"]
    assert [each["id"] for each in servers if each["is_current"]] == [str(GUILD_ID)]
