"""Whatever a page sends, the real process answers with JSON or closes the socket, and goes on."""

import asyncio
import itertools
import json
from pathlib import Path
from random import Random

import aiohttp
import pytest

from bot.engine.limits import MEGABYTE
from bot.web.exchange import LARGEST_BODY
from tests.fuzz.mutation import EFFORT, mutated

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
]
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
        reader, writer = await asyncio.open_connection("127.0.0.1", host.port)

        writer.write(request := b"\r\n".join([*head, b"", body.encode()]))

        status = int((await asyncio.wait_for(reader.readline(), 30)).split()[1])
        writer.close()
        assert status < 500, request
        statuses.add(status)
    assert {200, 400, 401, 404} <= statuses


async def test_a_damaged_frame(host, http, client):
    rng, people, kinds = Random(1), players(client), set()
    for _ in range(100 * EFFORT):
        player = await anext(people)
        frame = damaged_json({"token": player.token, "game": player.game}, rng, 256)
        async with http.ws_connect(f"{host.origin}/api/live", origin=host.origin) as socket:
            kind = rng.choice([aiohttp.WSMsgType.TEXT] * 9 + [aiohttp.WSMsgType.BINARY])

            await socket.send_frame(frame, kind)

            answer = await socket.receive(timeout=30)
            is_closed = answer.type is not aiohttp.WSMsgType.TEXT
            kinds.add("closed" if is_closed else answer.json().get("error", {}).get("code"))
            assert "failed" not in kinds, frame
    assert {"closed", "session_over"} <= kinds
