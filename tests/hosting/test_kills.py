"""kill -9 at chosen moments, and SIGTERM."""

import re
import signal

import discord
import pytest

from bot import find_shortest_ladder
from bot.db.url import PostgresUrl
from tests.hosting import payloads
from tests.hosting.launcher import until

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

    assert [each.splitlines()[:2] for each in server.posted()] == [card.splitlines()[:2]] * 2


async def test_sigterm_finishes_the_work_in_progress_and_takes_no_more(server, connect, tmp_path):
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


@pytest.mark.slow
async def test_sigterm_does_not_wait_for_work_that_hangs(server, connect):
    bot = await connect()
    answering = server.stall(POST, seconds=3600)
    server.say("!ladder cold warm")
    await answering

    assert await bot.stop(signal.SIGTERM) == 0
    assert "Timeout" not in bot.output  # It did not wait for the request to be given up.
    assert "Traceback" not in bot.output
