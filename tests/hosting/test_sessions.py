"""Logging in: how often, with which intents, and what a new session reveals."""

import time

import pytest

from bot.chat.connection import logins
from bot.db.opening import open_database
from tests.hosting.launcher import until
from tests.hosting.payloads import GUILD_ID


@pytest.mark.slow
async def test_a_crash_loop_is_slowed_down_and_every_shard_counts(server, launch, tmp_path):
    earlier = await open_database(tmp_path / "data")
    for _ in range(logins.AT_ONCE - 3):
        await logins.LoginCount(earlier).add_one(time.time())
    await earlier.close()
    for shards in (2, 1):
        server.shards = shards
        bot = await launch("run")
        for _ in range(shards):
            await server.session()
        await bot.kill()

    bot = await launch("run")
    await bot.wait_for("before logging in")
    assert (len(server.identifies), await bot.stop()) == (3, 0)


async def test_discords_own_count_is_obeyed_though_the_data_folder_is_new(server, launch):
    server.logins_left, server.logins_reset_in = 1, 0.2
    bot = await launch("run")
    await bot.wait_for("before logging in")
    assert server.identifies == []

    server.logins_left = 1000
    await server.session()
    assert "4 steps" in await server.say("!ladder cold warm")


@pytest.mark.slow
async def test_no_day_has_a_thousand_logins_however_often_the_bot_starts(database):
    now, times = 1_800_000_000.0, []
    while len(times) < 2000:
        count = logins.LoginCount(database)
        now += await count.seconds_to_wait(now)
        await count.add_one(now)
        times.append(now)

    assert times[logins.AT_ONCE - 1] == times[0]
    assert min(last - first for first, last in zip(times, times[950:], strict=False)) > 24 * 3600


@pytest.mark.parametrize("stored", ["", "\0\0", "nan", "inf", "9999999999"])
@pytest.mark.database("sqlite")
async def test_a_damaged_count_or_a_wrong_clock_delays_logins_by_minutes_at_most(database, stored):
    await database.change_note(logins.NOTE, lambda _: stored)
    count, now = logins.LoginCount(database), time.time()

    wait = await count.seconds_to_wait(now)

    assert 0 <= wait <= logins.SECONDS_APART
    await count.add_one(now + wait)
    assert await count.seconds_to_wait(now + wait + 2 * logins.SECONDS_APART + 1) == 0


async def test_logins_are_counted_in_memory_where_they_cannot_be_stored(database, tmp_path):
    (tmp_path / logins.NOTE).mkdir()  # This stops SQLite's note, and closing stops PostgreSQL's.
    await database.close()
    count = logins.LoginCount(database)
    for _ in range(logins.AT_ONCE):
        await count.add_one(0)
    assert await count.seconds_to_wait(0) == logins.SECONDS_APART


async def test_message_content_can_be_left_unasked(server, connect):
    server.allows_message_content = False
    bot = await connect(WORDLADDER_MESSAGE_CONTENT="off")

    assert "`@Word Ladder ladder cold warm`" in await server.slash("help")
    assert [intents.message_content for intents in server.identifies] == [False]
    assert "intent is off" not in bot.output


@pytest.mark.slow
async def test_a_server_that_a_new_session_leaves_out_is_noted_as_left(server, connect, sql):
    server.guilds = server.shards = 2
    bot = await connect()
    await bot.wait_for("in 2 servers")  # The second shard's session lists neither.
    for index in range(2):
        await server.slash("daily", guild=index)

    server.guilds = 1
    await server.invalidate_session()

    left = await until(lambda: sql("SELECT server_id FROM servers WHERE left_at IS NOT NULL"))
    assert left == [(GUILD_ID + 1,)]
