"""Races on PostgreSQL, with a process for each of two shards and a standby."""

import asyncio

from tests.hosting.games.test_race_kills import BOB, Party
from tests.hosting.loopback_discord import FAR
from tests.hosting.payloads import ALICE


async def test_a_standby_takes_over_a_race_in_mid_round(server, both, start, sql):
    first, second = await both()
    standby = await start(1, is_standby=True)
    near, far = Party(server, sql), Party(server, sql, guild=FAR)
    for party in (near, far):
        await party.open(rounds=2)
        await party.press("Start")
    await far.card_shows("round 1 of")
    await far.climb(ALICE, slice(1, 2))

    await second.kill()
    await near.play_round(1)
    await server.session()

    await far.card_shows("alice · 1 step")
    await far.climb(ALICE, slice(2, None))
    assert "round 1 of" in await far.press("Play", BOB)
    await far.climb(BOB)
    await asyncio.gather(near.play_round(2), far.play_round(2))

    for party in (near, far):
        await party.check_the_end(rounds=2)
    assert "Traceback" not in first.output + standby.output
    assert "WARNING" not in first.output
