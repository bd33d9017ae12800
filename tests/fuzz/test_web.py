"""Whatever a page sends, the real process answers with JSON or closes the socket, and goes on."""

import asyncio
import itertools
import json
import re
from pathlib import Path
from random import Random

import aiohttp
import pytest

from bot.engine.limits import MEGABYTE
from bot.web.exchange import LARGEST_BODY
from scripts.offline_bot import interface
from tests.features.races.web.party import RaceClient, WebParty
from tests.fuzz.mutation import EFFORT, mutated
from tests.hosting.payloads import ALICE, GUILD_ID

MOST_MEMORY = 250 * MEGABYTE
REQUESTS_A_PLAYER = 20
BODIES = [
    ("visit", {"game": 1, "is_activity": False, "language": "es"}),
    ("games", {"mode": "daily", "number": 1}),
    ("games", {"mode": "archive", "number": 1}),
    ("games", {"mode": "practice", "length": 4, "par": 5}),
    ("games", {"mode": "clues", "par": 5}),
    ("games", {"mode": "pair", "start": "snow", "end": "melt"}),
    ("games", {"mode": "hunt", "game": 1}),
    ("games/{game}/move", {"version": 0, "word": "cord"}),
    *((f"games/{{game}}/{act}", {"version": 0}) for act in ("undo", "hint", "give-up")),
    *((f"games/{{game}}/{act}", {}) for act in ("share", "end-hunt")),
    ("visit", {"match": 1, "is_page": False}),
    ("leaderboard", {"period": "week", "page": 0}),
    ("calendar", {"month": "2026-03-01"}),
]
BROWSER_BODIES = [
    ("browser/sign-in", {"is_confirmed": True}),
    ("browser/resume", {"server": str(GUILD_ID), "game": 1}),
    ("browser/sign-out", {"everywhere": False}),
]
RACE_ROUTES = ["races/{race}/start", "races/{race}/leave"]
COOKIE = "word_ladder"
VALUES = [None, True, -1, 0, 1, 7, 51, 10**15 - 1, 10**15, 2**63, 1.5, "", [], {}]


@pytest.fixture(autouse=True)
def stays_within_its_memory(host):
    yield
    assert host.process.is_alive
    if (status := Path(f"/proc/{host.process.pid}/status")).exists():
        assert 1024 * int(status.read_text().split("VmHWM:")[1].split()[0]) < MOST_MEMORY


def damaged_json(body, rng, longest):
    """It is mostly valid JSON with an odd value, which gets furthest into the bot."""
    if not body or rng.random() < 0.3:
        return mutated(json.dumps(body).encode(), rng, 2 * longest)
    key = rng.choice([*body])
    is_text = isinstance(body[key], str) and rng.random() < 0.8
    value = mutated(body[key], rng, rng.choice([100, longest])) if is_text else rng.choice(VALUES)
    return json.dumps({**body, key: value}, ensure_ascii=rng.random() < 0.5).encode()


async def players(client):
    """Each makes only a few requests, so that flood control refuses none."""
    for user_id in itertools.count(5000):
        player = await client(user_id)
        for _ in range(REQUESTS_A_PLAYER):
            yield player


async def status_of(host, request):
    """Sends bytes that a client library would refuse to."""
    reader, writer = await asyncio.open_connection("127.0.0.1", host.port)
    writer.write(request)
    status = int((await asyncio.wait_for(reader.readline(), 30)).split()[1])
    writer.close()
    return status


async def outcome_of(frame, path, host, http, rng):
    """Returns "closed", the code of an error, or None for news."""
    async with http.ws_connect(f"{host.origin}{path}", origin=host.origin) as socket:
        kind = rng.choice([aiohttp.WSMsgType.TEXT] * 9 + [aiohttp.WSMsgType.BINARY])
        await socket.send_frame(frame, kind)
        answer = await socket.receive(timeout=30)
    if answer.type is not aiohttp.WSMsgType.TEXT:
        return "closed"
    code = answer.json().get("error", {}).get("code")
    assert code != "failed", frame
    return code


@pytest.mark.slow
def test_no_route_that_takes_a_body_is_left_out():
    posts = {each.resource.canonical for each in interface().routes if each.method == "POST"}
    tried = [*dict(BODIES), *dict(BROWSER_BODIES), *RACE_ROUTES]
    # The Activity's sign-in hands its one field to Discord, which judges it.
    assert posts - {f"/api/{path}" for path in tried} == {"/api/sign-in"}


async def test_a_damaged_body(client):
    rng, people, statuses = Random(1), players(client), set()
    for _ in range(200 * EFFORT):
        player, (path, body) = await anext(people), rng.choice(BODIES)
        data = damaged_json(body, rng, LARGEST_BODY)

        status, answer = await player.call(path, data=data)

        assert status == 200 or answer["error"]["message"], (path, data)
        assert status != 500, (path, data)
        statuses.add(status)
        player.heard = ""
    assert {200, 400, 409} <= statuses


async def test_a_damaged_request(host, client):
    rng, people, statuses = Random(1), players(client), set()
    for _ in range(200 * EFFORT):
        player, body = await anext(people), '{"version":0,"word":"cord"}'
        path = rng.choice(["/?frame_id=1", "/api/live", "/static/a/b.js", "/api/games/{}/move"])
        lines = [
            f"{'POST' if '{}' in path else 'GET'} {path.format(player.game)} HTTP/1.1",
            *("Host: board", "Connection: close", f"Origin: {host.origin}"),
            *(f"Authorization: Bearer {player.token}", f"Content-Length: {len(body)}"),
            *("Accept-Language: pt-BR,es;q=0.8", "Accept-Encoding: gzip"),
        ]
        head = [*map(str.encode, lines)]
        at = rng.choice([0, 0, 3, 4, 6, 7])
        head[at] = mutated(head[at], rng, 10_000)

        status = await status_of(host, request := b"\r\n".join([*head, b"", body.encode()]))

        assert status < 500, request
        statuses.add(status)
    assert {200, 400, 401, 404} <= statuses


async def test_a_damaged_frame(host, http, client):
    rng, people, kinds = Random(1), players(client), set()
    for _ in range(100 * EFFORT):
        player = await anext(people)
        frame = damaged_json({"token": player.token, "game": player.game}, rng, 256)
        kinds.add(await outcome_of(frame, "/api/live", host, http, rng))
    assert {"closed", "session_over"} <= kinds


@pytest.mark.slow
async def test_a_damaged_cookie_or_sign_in(host, http, client):
    await host.ready()
    rng, statuses = Random(1), set()
    for user_id in range(5000, 5000 + 15 * EFFORT):
        bearer = {"Authorization": f"Bearer {(await client(user_id)).token}"}
        url, confirmed = f"{host.origin}/api/browser/sign-in", {"is_confirmed": True}
        async with http.post(url, json=confirmed, headers=bearer) as answer:
            secret = answer.cookies[COOKIE].value
        for _ in range(10):
            [(path, body)] = rng.choices(BROWSER_BODIES, [2, 7, 1])
            cookie, data = f"theme=dark; {COOKIE}={secret}".encode(), json.dumps(body).encode()
            if rng.random() < 0.5:
                cookie = re.sub(rb"[\r\n]", b"", mutated(cookie, rng, 10_000))
            else:
                data = damaged_json(body, rng, 1000)
            head = [
                *(f"POST /api/{path} HTTP/1.1", "Host: board", f"Origin: {host.origin}"),
                *("Content-Type: application/json", f"Content-Length: {len(data)}"),
                f"Authorization: {bearer['Authorization']}",
            ]
            request = b"\r\n".join([*map(str.encode, head), b"Cookie: " + cookie, b"", data])

            statuses.add(status := await status_of(host, request))

            assert status < 500, request
            if path == "browser/resume" and secret.partition(".")[0].encode() not in cookie:
                assert status in (400, 401), request
    assert {200, 400, 401} <= statuses


@pytest.mark.slow
async def test_a_damaged_request_or_frame_in_a_race(host, http):
    rng, statuses, kinds = Random(1), set(), set()
    party = await WebParty.open(host)
    for user_id in range(5000, 5000 + 10 * EFFORT):
        if user_id % 2 and len(party.links) < 90:  # A race holds 100.
            await party.join(user_id)
        racer = RaceClient(http, party.links.get(user_id) or await host.link(user_id), race=1)
        for _ in range(8):
            frame = damaged_json({"token": racer.token, "race": 1}, rng, 256)
            kinds.add(await outcome_of(frame, "/api/races/live", host, http, rng))
            path = rng.choice(RACE_ROUTES).replace("{race}", rng.choice(["1", "1", "0", "9" * 15]))

            status, answer = await racer.call(path, data=mutated(b"{}", rng, LARGEST_BODY))

            assert status == 200 or answer["error"]["message"], path
            assert status != 500, path
            statuses.add(status)
    assert {200, 409} <= statuses
    assert {"closed", "session_over", None} <= kinds
    # Nobody but its starter has started the race or put an end to it.
    assert host.sql("SELECT starter_id, round FROM races") == [(ALICE, 0)]
