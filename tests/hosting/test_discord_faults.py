from itertools import pairwise

import aiohttp
import discord
import pytest

from tests.hosting import payloads
from tests.hosting.launcher import EDIT_EVERY_POST, until
from tests.hosting.loopback_discord import AUTOCOMPLETE, DEADLINE
from tests.hosting.payloads import CHANNEL_ID
from tests.hosting.test_kills import POST, ladder_on

CALLBACK = "POST interactions/.*"


def gaps(requests):
    return [later.at - earlier.at for earlier, later in pairwise(requests)]


@pytest.mark.slow
async def test_429_500_and_503_are_retried_after_a_wait(server, connect):
    bot = await connect()
    for status, times, least_waits in [(429, 2, [0.3, 0.3]), (500, 1, [1]), (503, 2, [0.5, 1])]:
        server.requests.clear()
        server.fail(POST, status, times)

        assert "4 steps" in await server.say("!ladder cold warm")

        await until(lambda: server.seen(POST)[-1].status == 200)
        assert all(map(float.__ge__, gaps(server.seen(POST)), map(float, least_waits)))
    for status in (429, 503):
        server.fail(CALLBACK, status)
        assert "4 steps" in await server.slash("ladder", start="cold", end="warm")
    assert (len(server.posted()), "Traceback" in bot.output) == (3, False)


async def test_a_403_is_not_hammered(server, connect):
    bot = await connect()
    server.fail(POST, 403, times=100)
    server.say("!ladder cold warm")
    await bot.wait_for("Could not answer")

    for user_id in range(10):
        server.say("!ladder cold warm", by=user_id)
        server.say("!ladder", by=user_id)
    assert "4 steps" in await server.slash("ladder", start="cold", end="warm")
    assert await bot.stop() == 0
    assert len(server.seen(POST)) == 1


async def test_a_403_on_deleting_a_guess_is_not_hammered(server, connect):
    await connect()
    server.fail("DELETE .*", 403, times=100)
    for sent in range(1, 4):
        server.say("!guess cold", by=sent)
        await until(lambda: len(server.posted()) == sent)  # noqa: B023
    assert len(server.seen("DELETE .*")) == 1


async def test_a_dropped_gateway_resumes_and_loses_no_command(server, connect):
    await connect()
    assert "4 steps" in await server.say("!ladder cold warm")

    server.drop_gateway()
    meanwhile = server.say("!ladder dog cat")

    assert "3 steps" in await meanwhile
    assert (len(server.identifies), len(server.resumes), len(server.posted())) == (1, 1, 2)


@pytest.mark.slow
async def test_an_invalidated_session_begins_again_at_the_same_server(server, connect):
    bot = await connect()
    await server.invalidate_session()
    await server.session()

    assert "4 steps" in await server.say("!ladder cold warm")
    assert (len(server.identifies), await bot.stop()) == (2, 0)


async def test_a_gateway_that_discord_py_gives_up_on_is_dialled_again(server, connect):
    await connect()
    board = await server.slash("daily")
    await server.close_gateway(4011)  # More shards are needed.
    await server.session()
    assert await server.slash("daily") == board


@pytest.mark.slow
async def test_discord_unreachable_at_start_is_waited_for(server, launch):
    await server.stop_listening()
    bot = await launch("run")
    assert "Cannot reach Discord" in await bot.wait_for("Trying again in 1 s")
    server.fail("GET users/@me", 503)
    server.fail("GET users/@me", 200)
    await server.listen()
    assert "503" in await bot.wait_for("Trying again in 2 s")
    assert "did not come from Discord" in await bot.wait_for("Trying again in 4 s")

    await server.session()
    assert "4 steps" in await server.say("!ladder cold warm")
    assert "Traceback" not in bot.output


async def test_sigterm_ends_the_wait_for_discord(server, launch):
    await server.stop_listening()
    bot = await launch("run")
    await bot.wait_for("Trying again")
    assert await bot.stop() == 0


async def test_an_expired_interaction_keeps_the_move_and_shows_it_to_nobody(server, connect):
    bot = await connect()
    ladder = ladder_on(await server.slash("daily"))
    late = server.stall(CALLBACK, seconds=DEADLINE)
    server.slash("guess", words=ladder[1])
    await late

    assert "10062" in await bot.wait_for("Could not answer in guess")
    assert "1 step so far" in await server.slash("daily")
    assert (server.posted(), server.violations) == ([], ["an answer after the deadline"])
    server.violations.clear()


@pytest.mark.slow
async def test_a_deleted_post_and_a_deleted_channel_are_tried_once(server, connect, sql):
    server.guilds = 3
    bot = await connect()
    for index in range(3):
        await server.slash("setup", guild=index, channel=server.channel_option(index))
    await bot.stop()
    server.messages[CHANNEL_ID].clear()
    server.deleted_channels.add(CHANNEL_ID + 1)
    sql(EDIT_EVERY_POST)

    await connect()
    # Only the post that is still there waits for its puzzle to close.
    edits = "SELECT attempts, due_at > 1 FROM jobs WHERE kind = 'post edit'"
    await until(lambda: sql(edits) == [(0, 1)])

    assert [edit.status for edit in sorted(server.seen("PATCH .*"), key=lambda r: r.line)] == [
        *(404, 404, 200)
    ]
    assert "I have posted" in await server.slash("setup", channel=server.channel_option())
    assert "could not post" in await server.slash(
        "setup", guild=1, channel=server.channel_option(1)
    )


async def test_a_guess_that_was_deleted_first_still_counts(server, connect):
    await connect()
    ladder = ladder_on(await server.slash("daily"))
    server.say(f"!guess {ladder[1]}")
    server.messages[CHANNEL_ID].clear()
    [receipt] = await until(server.posted)
    assert ("1 step so far" in receipt, "Everyone can read" in receipt) == (True, False)


@pytest.mark.parametrize("lacking", ["", "attach_files read_message_history manage_messages"])
async def test_a_whole_game_keeps_to_discords_limits_and_permissions(server, connect, lacking):
    server.permissions &= ~discord.Permissions(**dict.fromkeys(lacking.split(), True))
    bot = await connect()
    await server.slash("setup", channel=server.channel_option())
    board = await server.press(server.posted()[0], "Play")
    ladder = ladder_on(board)
    board = await server.press(board, "Hint")
    board = await server.submit(await server.press(board, "Guess"), " ".join(ladder), on=board)
    assert "9 points" in board
    shared = server.press(board, "Share")
    assert "1 hint" in [await shared, await shared][1]
    server.say("!guess " + "x" * 1990, by=7)
    await until(lambda: len(server.posted()) == 2)
    choices = await server.slash("ladder", kind=AUTOCOMPLETE, focused="start", start="")
    assert len(choices.payload["choices"]) == 25
    assert "Played 1" in await server.slash("stats")
    assert "CSV" not in await server.slash("scores export")

    words = "\n".join(letter * 32 for letter in "ab") + "\n" + "a" * 31 + "b"
    await server.slash("words upload", file=server.file_option("long.txt", words.encode()))
    answer = await server.slash("ladder", start="a" * 32, end="a" * 31 + "b")
    assert "shortest ladder" in await server.press(answer, "Map")
    assert (await bot.stop(), "Could not" in bot.output) == (0, False)


async def test_the_server_refuses_what_discord_would(server):
    server.permissions = payloads.EVERYTHING & ~discord.Permissions(read_message_history=True)
    headers = {"Authorization": f"Bot {payloads.TOKEN}"}
    async with aiohttp.ClientSession(headers=headers) as session:

        async def post(**body):
            url = f"{server.api_url}/channels/{CHANNEL_ID}/messages"
            async with session.post(url, json=body) as response:
                return response.status

        assert await post(content="x" * 2001) == 400
        assert await post(content="x", message_reference={"message_id": 1}) == 403
        assert [await post(content="x", nonce="1", enforce_nonce=True) for _ in "12"] == [200] * 2
    assert (len(server.posted()), len(server.violations)) == (1, 2)
    server.violations.clear()
