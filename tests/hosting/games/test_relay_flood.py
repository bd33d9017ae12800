"""The relay in the real process, under a flood and a kill."""

import asyncio
import itertools

import pytest

from tests.hosting.launcher import until
from tests.hosting.payloads import CHANNEL_ID, GUILD_ID
from tests.hosting.test_kills import POST

REACT = "PUT channels/.*/reactions/.*"
REACTIONS_A_SECOND = 4  # As reported. Discord does not publish it.


async def flood(server):
    """Five people type 50 words a second, none of which is a step."""
    for user_id in itertools.cycle(range(1, 6)):
        server.say("cool", by=user_id)
        await asyncio.sleep(0.02)


@pytest.mark.slow
async def test_a_flood_keeps_to_the_limits_and_a_kill_is_followed_by_one_restatement(
    server, connect, sql
):
    server.guilds, server.limits_channels = 2, True
    bot = await connect()
    await server.slash("settings relay", channel=server.channel_option())
    await until(lambda: sql("SELECT * FROM relays WHERE statement > 0"))
    sql("UPDATE relays SET leg = 'cold', target = 'warm'")

    flooding = asyncio.create_task(flood(server))
    try:
        await until(lambda: server.seen(REACT))
        for user_id in range(11, 16):  # Their answers share the channel's limit with the lessons.
            server.say("!relay", by=user_id)
        elsewhere = {"channel_id": CHANNEL_ID + 1, "guild_id": GUILD_ID + 1}
        assert "4 steps" in await server.say("!ladder cold warm", **elsewhere)
        assert len(server.seen(REACT)) < 10
        await until(lambda: len(server.seen(REACT)) >= 12, seconds=60)
    finally:
        flooding.cancel()

    reacting = server.stall("PUT channels/.*/reactions/✅/@me", seconds=3600)
    server.say("cord", by=20)
    await reacting
    await bot.kill()
    said = len(server.posted())
    bot = await connect()
    await until(lambda: len(server.posted()) > said and sql("SELECT 1 FROM relays WHERE news = ''"))
    assert await bot.stop() == 0

    [restatement] = server.posted()[said:]
    assert "CORD → WARM" in restatement
    assert sql("SELECT * FROM jobs WHERE kind = 'relay news'") == []
    # discord.py can send one too many in a burst, and the new process knows no limit's state.
    refused = [request.status for request in server.requests if request.status != 200]
    assert refused in ([], [429], [429, 429])
    assert len(server.seen(POST)) > 10
    times = [request.at for request in server.seen(REACT)]
    assert all(b - a > 1 for a, b in zip(times, times[REACTIONS_A_SECOND:], strict=False))
