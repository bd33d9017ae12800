"""Trouble on the bot's own side: its disk, its database, its code, and too much to do."""

import asyncio
import resource
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.db.sqlite.files import DAMAGE_NOTE, LARGEST_CHECKED_AT_START
from tests.hosting.launcher import EDIT_EVERY_POST, until
from tests.hosting.payloads import TOKEN
from tests.hosting.test_kills import POST, ladder_on


async def check_outage(server, ladder):
    replies = await asyncio.gather(
        *(server.slash("guess", by=user_id, words=ladder[1]) for user_id in range(1, 21)),
        server.slash("guess", words=ladder[2]),
    )
    assert all("that was not saved" in reply for reply in replies)
    assert "4 steps" in await server.slash("ladder", start="cold", end="warm")
    assert "No daily puzzles finished" in await server.slash("stats")
    assert "would give away" in await server.say(f"!ladder {ladder[0]} {ladder[-1]}")


async def check_recovery(server, ladder):
    assert "1 step so far" in await server.slash("daily")
    assert "10 points" in await server.slash("guess", words=" ".join(ladder[2:]))


async def first_move(server):
    ladder = ladder_on(await server.slash("daily"))
    assert "1 step so far" in await server.slash("guess", words=ladder[1])
    return ladder


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_a_disk_that_takes_no_more(server, connect):
    bot = await connect()
    ladder = await first_move(server)

    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    await check_outage(server, ladder)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)

    await check_recovery(server, ladder)


async def test_a_locked_database(server, connect, tmp_path):
    bot = await connect()
    ladder = await first_move(server)

    with closing(sqlite3.connect(tmp_path / "data" / "wordladder.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        await check_outage(server, ladder)

    await check_recovery(server, ladder)
    assert "The database failed in guess (server 200000): database is locked" in bot.output


async def test_a_read_only_database(server, connect, tmp_path):
    bot = await connect()
    ladder = await first_move(server)
    await bot.stop()

    (tmp_path / "data" / "wordladder.db").chmod(0o444)
    bot = await connect()
    await check_outage(server, ladder)
    assert "readonly" in bot.output
    (tmp_path / "data" / "wordladder.db").chmod(0o644)

    await check_recovery(server, ladder)


@pytest.mark.parametrize("damage", ["header", "page"])
async def test_a_corrupt_file_is_refused_untouched(server, connect, launch, tmp_path, damage):
    bot = await connect()
    await first_move(server)
    await bot.stop()
    path, at = tmp_path / "data" / "wordladder.db", 0 if damage == "header" else 4096 * 5
    data = path.read_bytes()
    path.write_bytes(damaged := data[:at] + b"\xff" * 4096 + data[at + 4096 :])

    bot = await launch("run")

    assert await bot.exit_status() == 2
    [message] = bot.output.splitlines()
    assert "is damaged" in message
    assert "wordladder restore" in message
    assert path.read_bytes() == damaged


@pytest.mark.slow
async def test_a_large_file_is_checked_while_the_bot_runs(server, connect, launch, tmp_path, sql):
    await (await connect()).stop()
    sql(f"CREATE TABLE padding AS SELECT zeroblob({LARGEST_CHECKED_AT_START + 10**6})")
    bot = await connect()
    await bot.wait_for("has no damage")
    await bot.stop()
    path = tmp_path / "data" / "wordladder.db"
    sound = path.read_bytes()
    at = 4096 * 10_000  # This is a page of the padding, which no request reads.
    path.write_bytes(sound[:at] + b"\xff" * 4096 + sound[at + 4096 :])

    first = await launch("run")
    assert await first.exit_status() == 2
    second = await launch("run")
    assert await second.exit_status() == 2

    assert ("in the background" in first.output, "is damaged" in first.output) == (True, True)
    assert ("in the background" in second.output, "is damaged" in second.output) == (False, True)
    path.write_bytes(sound)
    await (await launch("run")).wait_for("Connected as")
    assert not (tmp_path / "data" / DAMAGE_NOTE).exists()


async def test_a_second_process_is_refused(server, connect, launch):
    await connect()
    second = await launch("run")

    assert await second.exit_status() == 2
    assert "Another Word Ladder process is using" in second.output
    assert "Stop it first" in second.output
    assert (len(server.identifies), "par" in await server.slash("daily")) == (1, True)


async def test_an_exception_anywhere_is_logged_and_everything_else_goes_on(server, connect, sql):
    bot = await connect(WORDLADDER_LOG_LEVEL="debug")
    await server.slash("setup", channel=server.channel_option())
    board = await server.slash("daily")
    box = await server.press(board, "Guess")
    await bot.stop()
    sql("ALTER TABLE hints RENAME TO mislaid")
    sql("ALTER TABLE played_marks RENAME TO also_mislaid")
    sql(EDIT_EVERY_POST)
    bot = await connect(WORDLADDER_LOG_LEVEL="debug")

    replies = [
        await server.slash("guess", words="secret"),
        await server.say("!practice 4 5"),
        await server.press(board, "Hint"),
        await server.submit(box, "secret", on=board),
    ]

    assert all("something went wrong on my side" in reply for reply in replies)
    await bot.wait_for("Failed in a scheduler tick (deletions)")
    await until(lambda: server.seen("PATCH .*"))
    for place in ["guess", "practice", "game:hint", "game:words"]:
        assert f"Failed in {place} (server 200000)" in bot.output
    assert "No results yet" in await server.slash("leaderboard")
    sql("ALTER TABLE mislaid RENAME TO hints")
    assert "Change letter" in await server.press(board, "Hint")
    assert await bot.stop() == 0
    assert [text for text in [TOKEN, "secret", "alice", "token-"] if text in bot.output] == []


@pytest.mark.slow
async def test_a_flood_of_commands_gets_one_notice_and_is_not_served_ahead_of_others(
    server, connect
):
    bot = await connect()
    held = [server.stall(POST, seconds=1.5) for _ in range(5)]
    for _ in range(300):
        server.say("!ladder cold warm", by=666)
    await asyncio.gather(*held[:1])

    assert "par" in await server.slash("daily")
    for waiting in held[1:]:
        await waiting
    assert await bot.stop() == 0
    assert sum("too fast" in message for message in server.posted()) == 1
    assert len(server.posted()) <= 41


async def test_a_steady_flood_is_capped_too(server, connect):
    await connect()
    replies = [await server.slash("help") for _ in range(41)]
    ignored = server.slash("help")

    assert ["too fast" in reply for reply in replies] == [False] * 40 + [True]
    assert "Word Ladder" in await server.slash("help", by=7)
    assert ignored.answers.empty()


async def test_a_flood_of_uploads_gets_one_notice_and_one_reading(server, connect):
    server.guilds = 10
    await connect()
    file = server.file_option("words.txt", b"cat\ncot\ncog")
    flood = [server.slash("words upload", by=666, guild=n, file=file) for n in range(1, 10)]

    assert "I read 3 words" in await server.slash("words upload", file=file)
    assert "I read 3 words" in await flood[0]
    assert "one upload of yours at a time" in await flood[1]
    assert all(exchange.first_answer_at is None for exchange in flood[2:])
