"""The server judges: what a page may know and do, and how much of it."""

import asyncio
import re
import time

import aiohttp
import pytest

from bot.features.webboard.rules import MOST_OTHERS_SHOWN
from bot.features.webboard.service.rooms import MOST_WATCHERS_EACH
from bot.runtime.limiter import WEB_REQUESTS
from tests.features.webboard.rig import BOB, CYD, Client, game_of, token_of
from tests.hosting.launcher import until
from tests.hosting.payloads import ALICE, FOREIGN_GUILD_ID


def words_in(text, words):
    return {*re.findall("[a-z]+", text.lower())} & {*words}


async def test_no_answer_and_no_other_players_word_arrives_before_the_finish(host, client):
    page = await client()
    live = await page.socket()
    await host.guess("wold wald", by=BOB)
    await host.guess("cord corm worm warm", by=CYD)

    await page.call("visit", {"game": page.game})
    await page.hear(live, lambda news: [each["steps"] for each in news["others"]] == [2, 4])
    hint = (await page.act("hint"))["play"]["hint"]
    assert (await page.call("games/{game}/map"))[0] == 409
    await page.play("zzzz")

    secrets = ["cord", "card", "ward", "wold", "wald", "corm", "worm", "marks"]
    assert (hint["position"], hint["letter"]) == (2, None)
    assert words_in(page.heard, secrets) == set()
    await page.act("hint")
    assert words_in(page.heard, secrets) == {"cord"}


async def test_a_rivals_words_stay_secret_until_both_have_finished(host, client):
    alices, bobs, answer = await host.begin_duel()
    alice, bob = await client(link=alices), await client(link=bobs)
    await bob.play(*answer[1:3])

    assert (await alice.call("games/{game}/hint", {"version": 0}))[0] == 409
    assert (await alice.act("give-up"))["finish"]["ladders"] == []
    await bob.act("give-up")
    assert (await alice.view())["finish"]["ladders"][0]["words"] == answer[:3]


async def test_a_game_that_closed_unfinished_gives_nothing_away(host, client):
    alices, _bobs, answer = await host.begin_duel()
    page = await client(link=alices)
    host.sql("UPDATE games SET deadline = 1")

    view = await page.play(answer[1])

    assert (view["finish"]["heading"], view["ladder"]) == ("This duel has expired.", answer[:1])
    assert (view["finish"]["best"], view["finish"]["marks"]) == (None, [])
    assert (await page.call("games/{game}/map"))[0] == 409


@pytest.mark.parametrize("action", ["move", "undo", "hint", "give-up"])
async def test_an_action_counts_only_on_the_version_that_it_carries(host, client, action):
    page = await client()
    await page.play("cord", "card")
    body = {"version": 2, "word": "ward"} if action == "move" else {"version": 2}

    late = await page.act(action, **body | {"version": 1})
    repeats = await asyncio.gather(*(page.act(action, **body) for _ in range(4)))

    assert (late["is_stale"], late["version"]) == (True, 2)
    assert sorted(view["is_stale"] for view in repeats) == [False, True, True, True]
    assert (await page.view())["version"] == 3


async def test_a_link_is_good_for_one_player_in_one_server(idle_host, client):
    idle_host.server.guilds = 2
    await idle_host.start()
    page = await client()
    others = [await idle_host.link(BOB), await idle_host.link(guild=1)]

    for page.game in [*map(game_of, others), 999]:
        for path, body in [
            ("games/{game}", None),
            ("games/{game}/map", None),
            ("games/{game}/give-up", {"version": 0}),
            ("games/{game}/share", {}),
            ("visit", {"game": page.game}),
        ]:
            assert (await page.call(path, body))[0] == 404
        assert (await page.hear(await page.socket()))["error"]["code"] == "no_such_game"
    for page.token in ["", "x" * 32, "é" * 32, token_of(others[0])[:-1]]:
        assert (await page.call("visit", {}))[0] == 401
    assert idle_host.sql("SELECT DISTINCT status FROM games") == [("playing",)]


async def test_a_link_lasts_a_day_and_is_renewed_as_it_ages(host, client):
    link = await host.link()
    [(expires_at,)] = host.sql("SELECT expires_at FROM web_sessions")
    assert expires_at == pytest.approx(time.time() + 24 * 3600, abs=60)
    assert await host.link() == link

    host.sql("UPDATE web_sessions SET expires_at = expires_at - 3700")
    assert await host.link() != link
    assert (await (await client(link=link)).call("visit", {}))[0] == 200


async def test_erasure_ends_a_link_and_its_socket_and_takes_the_name_off_other_boards(host, client):
    page, bob = await client(), await client(BOB)
    live, bobs_live = await page.socket(), await bob.socket()
    await page.hear(live)
    await bob.hear(bobs_live, lambda news: news["others"])

    question = await host.server.press(await host.server.slash("privacy"), "Erase my data")
    yes = question.payload["components"][0]["components"][0]["label"]
    await host.server.press(question, yes)

    assert (await page.hear(live, lambda news: "error" in news))["error"]["code"] == "session_over"
    assert (await page.call("visit", {}))[0] == 401
    await bob.hear(bobs_live, lambda news: not news["others"])


async def test_a_link_is_in_no_public_message_and_no_export(host, launch):
    token = token_of(await host.link())
    host.server.chat("!guess cord")
    await until(lambda: "1 step so far" in host.server.posted()[-1])
    for text in ["!daily", "!practice", "!help"]:
        await host.server.say(text)
    await host.link()
    sharing = host.server.press(await host.guess("cord card ward warm"), "Share")
    board, result = await sharing, await sharing
    export = await launch("user", "export", str(ALICE))

    assert (token_of(board.link), result.link) == (token, None)
    assert "token" not in str([each.payload for each in [*host.server.posted(), result]])
    assert await export.exit_status() == 0
    assert '"web_sessions": [\n' in export.output
    assert token not in export.output


async def test_share_posts_once_and_only_while_the_player_may(host, client):
    page = await client()
    await host.ready()
    assert (await page.call("games/{game}/share", {}))[1]["error"]["code"] == "not_shareable"
    await page.play("cord", "card", "ward", "warm")
    before = len(host.server.posted())

    host.server.former_members.add(ALICE)
    assert (await page.call("games/{game}/share", {}))[1]["error"]["code"] == "cannot_post"
    host.server.former_members.clear()
    host.server.fail("POST channels/.*", 403)
    assert (await page.call("games/{game}/share", {}))[1]["error"]["code"] == "cannot_post"
    answers = await asyncio.gather(*(page.call("games/{game}/share", {}) for _ in range(3)))

    assert sorted(status for status, _ in answers) == [200, 409, 409]
    assert len(host.server.posted()) == before + 1


async def test_a_share_that_discord_fails_to_take_can_be_tried_again(host, client):
    page = await client()
    await host.ready()
    await page.act("give-up")
    host.server.fail("POST channels/.*", 503)

    assert [(await page.call("games/{game}/share", {}))[0] for _ in range(2)] == [409, 200]


async def test_a_share_goes_where_the_server_collects_them(host, client):
    page = await client()
    await host.ready()
    await host.server.slash("settings results", where="message")
    await page.play("cord", "card", "ward", "warm")

    assert [(await page.call("games/{game}/share", {}))[0] for _ in range(2)] == [200, 409]
    await until(lambda: "1 shared\nalice · 4 steps" in "".join(host.server.posted()))


async def test_a_share_that_discord_refuses_can_be_tried_only_a_few_times(host, client):
    page = await client()
    await host.ready()
    await page.act("give-up")
    host.server.fail("POST channels/.*", 403, times=20)

    statuses = [(await page.call("games/{game}/share", {}))[0] for _ in range(20)]

    assert statuses == [409] * 5 + [429] * 15
    assert len(host.server.seen("GET guilds/.*")) == 5


async def test_a_link_opens_no_daily_once_the_bot_has_left_its_server(host, client):
    page = await client()
    await host.ready()
    await asyncio.sleep(0.5)  # The first sweep would find the bot in the server, and undo this.
    host.sql("UPDATE servers SET left_at = ?", int(time.time()))

    assert (await page.call("games", {"mode": "daily"}))[1]["error"]["code"] == "no_daily"


async def test_a_server_missing_from_the_cache_is_not_taken_for_a_dm(host):
    host.server.say("!practice", channel_id=777, guild_id=FOREIGN_GUILD_ID)
    [offer] = await until(lambda: host.server.posted(777))

    assert (offer.link, bool(offer.button("Play"))) == (None, True)


async def test_a_handshake_that_is_dropped_is_no_error(host, client):
    headers = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    headers += f"Sec-WebSocket-Key: {'A' * 22}==\r\nHost: x\r\nOrigin: {host.origin}\r\n"
    for _ in range(10):
        _reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
        writer.write(f"GET /api/live HTTP/1.1\r\n{headers}\r\n".encode())
        writer.transport.abort()

    page = await client()
    assert "version" in await page.hear(await page.socket())
    assert "ERROR" not in host.process.output


async def test_bad_requests_get_a_clear_refusal_and_change_nothing(host, client):
    page = await client()
    for body in [
        *({}, [], {"version": 0}, {"version": "0", "word": "cord"}, {"version": 0, "word": 5}),
        *({"version": 2**70, "word": "cord"}, {"version": 0, "word": "cord", "user_id": BOB}),
        *({"version": 0, "word": text} for text in ["", "12", "a" * 101]),
    ]:
        status, answer = await page.call("games/{game}/move", body)
        assert (status, bool(answer["error"]["message"])) == (400, True), body
    for data in [b"\xff", b'{"version": 0, "word": "\\ud800"}', b"[" * 2000]:
        assert (await page.call("games/{game}/move", data=data))[0] == 400
    assert (await page.call("games/{game}/move", data=b" " * 100_000))[0] == 413
    assert (await page.call(f"games/{'9' * 30}"))[0] == 404
    for wanted in [{"length": 99}, {"par": 10**14}]:
        assert (await page.call("games", {"mode": "practice", **wanted}))[0] == 409
    assert (await page.call("games", {"mode": "archive", "number": 10**14}))[0] == 409
    assert (await page.view())["version"] == 0


async def test_a_flood_is_refused_and_costs_nobody_else(host, client):
    page, bob = await client(), await client(BOB)

    answers = await asyncio.gather(*(page.call("games/{game}") for _ in range(300)))

    statuses = [status for status, _ in answers]
    assert {*statuses} == {200, 429}
    assert statuses.count(200) <= WEB_REQUESTS.most
    assert (await bob.play("cord"))["ladder"] == ["cold", "cord"]


async def test_sockets_are_limited_by_origin_number_and_size(host, client, http):
    page = await client()
    for origin in ["https://example.com", "null", "https://1.discordsays.com", f"{host.origin}0"]:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await page.socket(origin)

    sockets = []
    for _ in range(MOST_WATCHERS_EACH):
        sockets.append(await page.socket())
        assert "version" in await page.hear(sockets[-1])
    assert (await page.hear(await page.socket()))["error"]["code"] == "too_many_sockets"
    await sockets[0].send_str("more")
    assert (await sockets[0].receive(timeout=15)).type is aiohttp.WSMsgType.CLOSE
    assert "version" in await page.hear(await page.socket())

    for frame in ["x" * 10_000, "{}", "not JSON"]:
        stranger = await http.ws_connect(f"{host.origin}/api/live", origin=host.origin)
        await stranger.send_str(frame)
        assert (await stranger.receive(timeout=15)).type is not aiohttp.WSMsgType.TEXT


async def test_a_crowd_is_shown_by_its_latest_few(host, client):
    page = await client()
    for user_id in range(5000, 5012):
        await host.link(user_id)
    host.sql("UPDATE games SET opened_at = opened_at - 60")
    await host.guess("cord", by=5003)

    others = (await page.hear(await page.socket()))["others"]

    assert len(others) == MOST_OTHERS_SHOWN
    assert [each["name"] for each in others if each["steps"]] == ["player5003"]


async def test_every_answer_has_the_strict_headers_and_files_are_cached_by_hash(host, http):
    async with http.get(host.origin) as page:
        script = re.search(r'src="(static/[\w/]+/scripts/main.js)"', await page.text())[1]
    for path, status, caching in [
        ("", 200, "no-store"),
        ("api/games/1", 401, "no-store"),
        ("nothing", 404, "no-store"),
        (script.replace("scripts/main.js", "..%2Ffiles.py"), 404, "no-store"),
        (script, 200, "public, max-age=31536000, immutable"),
    ]:
        async with http.get(f"{host.origin}/{path}") as answer:
            policy = answer.headers["Content-Security-Policy"]
            assert (answer.status, answer.headers["Cache-Control"]) == (status, caching)
            assert answer.headers["Referrer-Policy"] == "no-referrer"
            assert policy.startswith("default-src 'none'; script-src 'self';")
            assert policy.endswith("frame-ancestors 'none'")


async def test_a_malformed_request_is_not_quoted_in_the_log(host, http):
    link = await host.link()
    reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
    writer.write(f"GET / HTTP/1.1\r\nAuthorization: Bearer {token_of(link)}\0\r\n\r\n".encode())

    assert b" 400 " in await reader.readline()
    writer.close()
    assert (await Client(http, link).view())["par"] == 4
    assert token_of(link) not in host.process.output


async def test_a_word_blocked_since_is_on_no_map_and_a_typed_word_is_cleaned(host, client):
    page = await client()
    await host.server.slash("words block", word="card country")

    assert (await page.play("ＣÖ**r**\u200bd"))["ladder"] == ["cold", "cord"]
    await page.act("give-up")
    _, found = await page.call("games/{game}/map")

    assert "of the 2 ladders at par" in found["title"]
    assert (await page.call("games/{game}/end-hunt", {}))[1]["title"] == "All 6 ladders at par"
    assert words_in(page.heard, ["card", "country"]) == set()
