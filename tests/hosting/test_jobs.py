"""Posts, results, reminders and roles, when Discord is slow or the process is killed."""

import asyncio

import discord
import pytest

from tests.hosting import payloads
from tests.hosting.launcher import until
from tests.hosting.payloads import ALICE, CHANNEL_ID, GUILD_ID
from tests.hosting.test_kills import POST, ladder_on
from tests.hosting.test_run import run_after

BOB = 4002
TROUBLED = 12


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["hang", "429"])
async def test_posts_that_are_held_up_delay_no_other_server(server, connect, sql, trouble):
    server.guilds = TROUBLED + 1
    bot = await connect()
    for index in range(server.guilds):
        await server.slash("setup", by=index + 1, guild=index, channel=server.channel_option(index))
    await bot.stop()
    server.messages.clear()
    sql("DELETE FROM posts")
    sql("UPDATE jobs SET due_at = server_id")  # The healthy server comes last.
    server.nonce_seconds = 0
    stalls = []
    for index in range(TROUBLED):
        route = f"POST channels/{CHANNEL_ID + index}/messages"
        if trouble == "hang":
            stalls.append(server.stall(route, seconds=3600))
        else:
            server.fail(route, 429, retry_after=600)

    await connect()
    await asyncio.gather(*stalls)
    await until(lambda: server.posted(CHANNEL_ID + TROUBLED))

    assert not any(server.posted(CHANNEL_ID + index) for index in range(TROUBLED))
    if trouble == "429":
        await until(lambda: not sql("SELECT * FROM jobs WHERE leased_by IS NOT NULL"))
        waits = "SELECT due_at - first_tried_at FROM jobs WHERE server_id < ?"
        assert [wait >= 600 for (wait,) in sql(waits, GUILD_ID + TROUBLED)] == [True] * TROUBLED


async def kill_as_a_duels_result_is_sent(server, connect, has_arrived):
    bot = await connect()
    challenge = await server.slash("duel", member=((6, "users"), payloads.user(BOB)))
    accepted = await server.press(challenge, "Accept", by=BOB)
    sending = server.stall(POST, seconds=3600, after_it_is_done=has_arrived)
    for player in (ALICE, BOB):
        board = await server.press(accepted, "Play", by=player)
        await server.slash("guess", by=player, words=" ".join(ladder_on(board)))
    await sending
    await bot.kill()


@pytest.mark.slow
@pytest.mark.parametrize("what_tells", ["nonce", "history", "nothing"])
async def test_a_kill_after_a_duels_result_is_sent_posts_no_second(
    server, connect, sql, what_tells
):
    if what_tells != "history":
        server.permissions = payloads.EVERYTHING & ~discord.Permissions(read_message_history=True)
    await kill_as_a_duels_result_is_sent(server, connect, has_arrived=True)
    if what_tells != "nonce":
        server.nonce_seconds = 0
        sql("UPDATE jobs SET first_tried_at = first_tried_at - 600")

    await connect()
    await until(lambda: not sql("SELECT * FROM jobs"))

    assert ["A draw" in message for message in server.posted()] == [True]


async def test_a_kill_before_a_duels_result_is_sent_loses_none(server, connect, sql):
    await kill_as_a_duels_result_is_sent(server, connect, has_arrived=False)
    sql("UPDATE jobs SET first_tried_at = first_tried_at - 600")

    await connect()
    await until(lambda: not sql("SELECT * FROM jobs"))

    assert ["A draw" in message for message in server.posted()] == [True]


@pytest.mark.slow
@pytest.mark.parametrize("where", ["channel", "message"])
@pytest.mark.parametrize("has_arrived", [False, True])
async def test_a_kill_as_a_share_is_sent_gives_one(server, connect, sql, where, has_arrived):
    server.nonce_seconds = 0
    bot = await connect()
    await server.slash("settings results", where=where, channel=server.channel_option())
    board = await server.slash("guess", words=" ".join(ladder_on(await server.slash("daily"))))
    sending = server.stall(POST, seconds=3600, after_it_is_done=has_arrived)
    server.press(board, "Share")
    await sending
    await bot.kill()

    await connect()
    await until(lambda: not sql("SELECT * FROM jobs"))

    assert ["alice" in message for message in server.posted()] == [True]


@pytest.mark.slow
@pytest.mark.parametrize("has_arrived", [False, True])
async def test_a_kill_as_a_reminder_is_sent_gives_one(server, connect, sql, has_arrived):
    server.nonce_seconds = 0
    bot = await connect()
    await server.slash("remind")
    await bot.stop()
    sql("UPDATE reminders SET due_at = set_at")
    sql("UPDATE jobs SET due_at = 0")
    sending = server.stall(POST, seconds=3600, after_it_is_done=has_arrived)
    bot = await connect()
    await sending
    await bot.kill()

    await connect()
    await until(lambda: sql("SELECT * FROM reminders WHERE due_at > set_at"))

    assert ["is waiting" in message for message in server.posted(ALICE)] == [True]


@pytest.mark.slow
async def test_a_role_that_is_given_as_the_bot_is_killed_can_be_taken_back(server, connect, sql):
    server.permissions.manage_roles = True
    server.roles[str(BOB)] = {payloads.STAFF["id"]}
    bot = await connect()
    await server.slash("guess", words=" ".join(ladder_on(await server.slash("daily"))))
    prize = {"for": "streak", "days": 1, "role": ((8, "roles"), payloads.PRIZE)}
    assert "Saved" in await server.slash("settings reward", by=BOB, **prize)
    await bot.stop()
    giving = server.stall("PUT guilds/.*", seconds=3600, after_it_is_done=True)
    bot = await connect()
    await giving
    await bot.kill()
    assert server.roles[str(ALICE)] == {payloads.PRIZE["id"]}
    sql("DELETE FROM rewards")

    await connect()
    await until(lambda: not sql("SELECT * FROM jobs"))

    assert server.roles[str(ALICE)] == set()


@pytest.mark.slow
async def test_a_post_that_times_out_in_a_global_rate_limit_silences_nobody(
    server, connect, tmp_path
):
    impatient = "from bot.chat import poster; poster.SECONDS_TO_DELIVER = 0.5"
    await connect(**run_after(tmp_path, impatient))
    server.fail(POST, 429, retry_after=25, is_global=True)

    assert "could not post" in await server.slash("setup", channel=server.channel_option())
    assert "4 steps" in await server.say("!ladder cold warm")


@pytest.mark.slow
async def test_an_archived_threads_result_is_sent_though_its_history_is_refused(
    server, connect, sql
):
    await kill_as_a_duels_result_is_sent(server, connect, has_arrived=False)
    sql("UPDATE duels SET channel_id = 77")  # Like an archived thread, it is in no cache.
    sql("DELETE FROM jobs WHERE kind = 'duel edit'")  # The card stays in the old channel.
    server.fail("GET channels/77/messages", 403)

    await connect()
    await until(lambda: not sql("SELECT * FROM jobs"))

    assert ["A draw" in message for message in server.posted(77)] == [True]
