"""Keeping to Discord's rate limits, and never waiting for it without end."""

import asyncio

import pytest

from tests.hosting.launcher import until
from tests.hosting.payloads import CHANNEL_ID, GUILD_ID
from tests.hosting.test_kills import POST
from tests.hosting.test_run import run_after

SYNC = "PUT applications/.*"
SERVERS = 120


def statuses(server):
    return {request.status for request in server.requests}


@pytest.fixture
async def posts_are_due(server, connect, sql):
    await (await connect()).stop()
    sql(
        """WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?)
           INSERT INTO servers (server_id) SELECT ? + i FROM n""",
        *(SERVERS, GUILD_ID),
    )
    sql(
        "INSERT INTO settings SELECT server_id, 'channel_id', server_id + ? FROM servers",
        CHANNEL_ID - GUILD_ID,
    )
    sql(
        """INSERT INTO jobs (server_id, kind, subject, due_at)
           SELECT server_id, 'daily post', 0, 0 FROM servers"""
    )
    server.guilds = SERVERS + 1


def servers_posted_in(server):
    return sum(bool(server.posted(CHANNEL_ID + index)) for index in range(1, SERVERS + 1))


@pytest.mark.slow
async def test_retried_posts_keep_to_the_limit_and_hold_up_no_typed_command(
    server, connect, posts_are_due
):
    routes = [f"POST channels/{CHANNEL_ID + index}/messages" for index in range(1, SERVERS + 1)]
    server.fail_together(routes, 500)
    await connect()
    server.requests_a_second = 50
    await until(lambda: servers_posted_in(server) >= SERVERS // 4)

    before = len(server.requests)
    assert "4 steps" in await server.say("!ladder cold warm")
    sent_meanwhile = len(server.requests) - before
    await until(lambda: servers_posted_in(server) == SERVERS)

    assert statuses(server) == {200, 500}
    assert sent_meanwhile < SERVERS // 3


async def test_typed_commands_keep_to_the_limit_and_hold_up_no_interaction(server, connect):
    await connect()
    server.requests_a_second = 50
    for user_id in range(1, 111):
        server.say("!help", by=user_id)
    await until(lambda: len(server.posted()) >= 40)

    assert "4 steps" in await server.slash("ladder", start="cold", end="warm")
    assert len(server.posted()) < 110
    await until(lambda: len(server.posted()) == 110)
    assert statuses(server) == {200}


@pytest.mark.parametrize("retry_after", [29, 3600])
async def test_a_rate_limit_on_the_sync_does_not_keep_the_bot_offline(server, connect, retry_after):
    server.fail(SYNC, 429, times=5, retry_after=retry_after)
    bot = await connect()

    assert "4 steps" in await server.slash("ladder", start="cold", end="warm")
    await bot.wait_for("Retrying in 29" if retry_after == 29 else "trying again in 3600 s")
    assert (server.syncs, await bot.stop(), "Traceback" in bot.output) == ([], 0, False)


@pytest.mark.slow
async def test_a_sync_that_fails_or_hangs_is_tried_again_without_a_restart(
    server, connect, tmp_path
):
    impatient = """
        from bot.chat.connection import sync, traffic
        sync.FIRST_WAIT, traffic.SECONDS_FOR_A_REQUEST = 0.1, 1
    """
    server.fail(SYNC, 429, times=5, retry_after=0.01)
    hanging = server.stall(SYNC, seconds=3600)
    bot = await connect(**run_after(tmp_path, impatient))
    await hanging

    await bot.wait_for("Registered")
    assert (len(server.syncs), len(server.identifies)) == (1, 1)


@pytest.mark.slow
async def test_a_request_that_hangs_is_given_up(server, connect, tmp_path):
    impatient = "from bot.chat.connection import traffic; traffic.SECONDS_FOR_A_REQUEST = 1"
    bot = await connect(**run_after(tmp_path, impatient))
    stalls = [server.stall(route, seconds=3600) for route in (POST, "POST interactions/.*")]
    typed = server.say("!ladder cold warm")
    server.slash("help")
    await asyncio.gather(*stalls)

    assert "Timeout" in await bot.wait_for("Could not answer in help")
    assert "4 steps" in await typed  # Its nonce makes a second try safe.
    assert (await bot.stop(), "Traceback" in bot.output) == (0, False)


async def test_no_answer_waits_out_a_rate_limit_of_an_hour(server, connect):
    bot = await connect()
    server.fail("POST interactions/.*", 429, retry_after=3600)
    server.fail(POST, 429, retry_after=3600)
    server.slash("help")
    server.say("!ladder cold warm")

    assert "RateLimited" in await bot.wait_for("Could not answer in help")
    assert "RateLimited" in await bot.wait_for("Could not answer in ladder")
