"""A channel's own rate limits."""

import asyncio

import aiohttp
import pytest

from tests.hosting.payloads import CHANNEL_ID, TOKEN
from tests.hosting.test_kills import POST


async def test_the_loopback_server_refuses_a_sixth_send_or_edit_in_a_channel(server):
    server.limits_channels = True
    body = {"content": "Hello", "components": []}
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {TOKEN}"}) as http:

        async def ask(method, path):
            async with http.request(method, f"{server.api_url}/channels/{path}", json=body) as got:
                return got.status, got.headers["X-RateLimit-Remaining"]

        sends = [await ask("POST", f"{CHANNEL_ID}/messages") for _ in range(6)]
        first = server.posted()[0].payload["id"]
        edits = [await ask("PATCH", f"{CHANNEL_ID}/messages/{first}") for _ in range(6)]
        elsewhere = await ask("POST", f"{CHANNEL_ID + 1}/messages")

    assert sends == edits == [*((200, left) for left in "43210"), (429, "0")]
    assert elsewhere == (200, "4")
    assert (len(server.posted()), len(server.edits)) == (5, 5)


@pytest.mark.slow
async def test_a_burst_of_answers_in_one_channel_waits_for_its_limit(server, connect):
    server.limits_channels = True
    await connect()

    answers = await asyncio.gather(*(server.say("!ladder cold warm", by=n) for n in range(1, 9)))

    assert all("4 steps" in answer for answer in answers)
    assert [request.status for request in server.seen(POST)] == [200] * 8
