"""kill -9, and SIGTERM. `make kills` raises WORDLADDER_TEST_KILLS to 100."""

import asyncio
import itertools
import os
import re
import signal
from collections import Counter
from datetime import UTC, datetime
from random import Random
from time import monotonic

import discord
import pytest

from bot import find_shortest_ladder
from bot.db.url import PostgresUrl
from tests.hosting import payloads
from tests.hosting.launcher import until

KILLS = int(os.environ.get("WORDLADDER_TEST_KILLS", "3"))
PLAYERS_AT_ONCE = 20
MOVES = "SELECT user_id, word FROM games JOIN moves USING (game_id) ORDER BY step"
POST = "POST channels/.*/messages"


@pytest.fixture
def database_url(location):
    return location if isinstance(location, PostgresUrl) else None


@pytest.fixture
def kill(sql, database_url):
    async def kill(bot):
        await bot.kill()
        if database_url:  # processes/ has the tests that wait for a lease to run out.
            sql("DELETE FROM wordladder_leases")

    return kill


def ladder_on(board):
    return find_shortest_ladder(*re.search(r"(\w+) → (\w+)", board).groups())


async def test_every_acknowledged_move_outlives_kills_at_random_moments(
    server, connect, kill, sql, database_url
):
    rng, user_ids, acknowledged, sent = Random(1), itertools.count(5000), Counter(), Counter()
    bot = await connect()
    await server.slash("settings hour", hour=(datetime.now(UTC).hour + 12) % 24)  # No new day soon.
    ladder = ladder_on(await server.slash("daily"))
    par = len(ladder) - 1

    async def play(unfinished):
        while True:
            user_id = unfinished.pop() if unfinished else next(user_ids)
            while acknowledged[user_id] < par:
                sent[user_id] = step = acknowledged[user_id] + 1
                reply = await server.slash("guess", by=user_id, words=ladder[step])
                assert ("10 points" if step == par else ladder[step]) in reply.replace("**", "")
                acknowledged[user_id] = step

    for _ in range(KILLS):
        unfinished = [user_id for user_id in sent if acknowledged[user_id] < par]
        players = asyncio.gather(*(play(unfinished) for _ in range(PLAYERS_AT_ONCE)))
        enough = acknowledged.total() + rng.randrange(1, 150)
        await until(lambda: players.done() or acknowledged.total() >= enough)  # noqa: B023
        await asyncio.sleep(rng.uniform(0, 0.02))
        await kill(bot)
        players.cancel()
        with pytest.raises(asyncio.CancelledError):
            await players
        bot = await connect()

        stored = {user_id: [] for user_id in sent}
        for user_id, word in sql(MOVES):
            stored[user_id].append(word)
        for user_id, words in stored.items():
            assert acknowledged[user_id] <= len(words) <= sent[user_id]
            assert words == ladder[1 : len(words) + 1]
        finished = sorted((user_id, 10) for user_id, words in stored.items() if len(words) == par)
        assert sql("SELECT user_id, points FROM results ORDER BY 1") == finished
        assert sql("SELECT user_id, points FROM totals ORDER BY 1") == sorted(finished * 4)

    assert finished
    assert database_url or sql("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("what_tells", ["nonce", "history"])
async def test_a_kill_between_sending_and_recording_gives_one_post(
    server, connect, kill, sql, what_tells
):
    if what_tells == "nonce":
        server.permissions = payloads.EVERYTHING & ~discord.Permissions(read_message_history=True)
    else:
        server.nonce_seconds = 0
    bot = await connect()
    sent = server.stall(POST, after_it_is_done=True)
    server.slash("setup", channel=server.channel_option())
    await sent
    await kill(bot)
    assert sql("SELECT * FROM posts") == []

    await connect()
    recorded = await until(lambda: sql("SELECT message_id FROM posts"))

    assert [(int(post.payload["id"]),) for post in server.posted()] == recorded


async def test_a_kill_before_sending_loses_no_post_though_a_card_is_there(
    server, connect, kill, sql
):
    bot = await connect()
    card = await server.say("!daily")
    about_to_send = server.stall(POST, seconds=3600)
    server.slash("setup", channel=server.channel_option())
    await about_to_send
    await kill(bot)

    await connect()
    await until(lambda: sql("SELECT * FROM posts"))

    assert server.posted() == [card, card]


async def test_sigterm_finishes_the_work_in_hand_and_takes_no_more(server, connect, tmp_path):
    bot = await connect()
    ladder = ladder_on(await server.slash("daily"))
    deleting = server.stall("DELETE channels/.*", seconds=1.5)
    server.say(f"!guess {' '.join(ladder)}")
    await deleting

    bot.send()
    await bot.wait_for("Stopping")
    assert "restarting, so that was not done" in await server.slash("practice")

    assert await bot.exit_status() == 0
    assert "10 points" in server.posted()[-1]
    assert "Stopped" in bot.output
    assert not (tmp_path / "data" / "wordladder.db-wal").exists()


async def test_sigterm_does_not_wait_for_work_that_hangs(server, connect):
    bot = await connect()
    answering = server.stall(POST, seconds=3600)
    server.say("!ladder cold warm")
    await answering

    began = monotonic()
    assert await bot.stop(signal.SIGTERM) == 0
    assert monotonic() - began < 5
    assert "Traceback" not in bot.output
