"""A process dies, stops, freezes or loses PostgreSQL."""

import asyncio
import itertools
import json
import signal
from collections import Counter
from datetime import UTC, datetime
from time import monotonic

import aiohttp
import pytest

from bot.db.postgres.leases import SECONDS_OF_LEASE
from tests.databases import PASSWORD, Postgres
from tests.databases import sql as run_sql
from tests.db.leases import until_the_holder_knows_of_its_standby
from tests.features.webboard.rig import Client
from tests.hosting.launcher import until
from tests.hosting.loopback_discord import FAR
from tests.hosting.payloads import GUILD_ID
from tests.hosting.processes.test_sharing import web
from tests.hosting.test_kills import ladder_on
from tests.hosting.test_operator import get

LEASES = "SELECT COUNT(*) FROM wordladder_leases"
NOT_SAVED = "so that was not saved"


async def health(port):
    status, text = await get(port, "/health")
    return status, json.loads(text)["status"]


async def test_one_of_two_is_killed_in_a_burst_of_moves(server, both, start, sql, free_port):
    first, second = await both()
    standby = await start(1, is_standby=True, WORDLADDER_HEALTH_PORT=str(free_port))
    assert await health(free_port) == (200, "standby")
    ladders, user_ids, confirmed, sent = {}, itertools.count(5000), Counter(), Counter()
    stopped = set()
    for guild in (0, FAR):
        await server.slash("settings hour", guild=guild, hour=(datetime.now(UTC).hour + 12) % 24)
        ladders[guild] = ladder_on(await server.slash("daily", guild=guild))

    async def finish(guild, user_id):
        ladder, key = ladders[guild], (guild, user_id)
        for step in range(confirmed[key] + 1, len(ladder)):
            sent[key] = step
            reply = await server.slash("guess", by=user_id, guild=guild, words=ladder[step])
            is_last = step == len(ladder) - 1
            assert ("10 points" if is_last else ladder[step]) in reply.replace("**", "")
            confirmed[key] = step

    async def play(guild, pause=0):
        while guild not in stopped:
            await finish(guild, next(user_ids))
            await asyncio.sleep(pause)

    def stored():
        words = {key: [] for key in sent}
        for server_id, user_id, word in sql(
            """SELECT drawn_for, user_id, word FROM moves JOIN games USING (game_id)
               JOIN puzzles USING (puzzle_id) ORDER BY step"""
        ):
            words[server_id - GUILD_ID, user_id].append(word)
        return words

    bystanders = asyncio.gather(*(play(0, pause=0.2) for _ in range(3)))
    burst = [asyncio.create_task(play(FAR)) for _ in range(15)]
    await until(lambda: any(task.done() for task in burst) or confirmed.total() > 150)
    await second.kill()
    for task in burst:
        task.cancel()
    await asyncio.wait(burst)
    assert all(task.cancelled() for task in burst)
    await server.session()

    for (guild, user_id), words in stored().items():
        assert confirmed[guild, user_id] <= len(words) <= sent[guild, user_id]
    stopped.add(0)
    await bystanders
    for guild, user_id in [*sent]:
        await finish(guild, user_id)

    assert stored() == {key: ladders[key[0]][1:] for key in sent}
    everyone = sorted((user_id, 10) for _guild, user_id in sent)
    assert sql("SELECT user_id, points FROM results ORDER BY 1") == everyone
    assert sql("SELECT user_id, points FROM totals ORDER BY 1") == sorted(everyone * 4)
    assert [shard for _at, shard in server.logins] == [0, 1, 1]
    assert "WARNING" not in first.output
    await standby.wait_for("Connected as")
    assert await health(free_port) == (200, "ok")


async def test_a_process_that_is_stopped_hands_over_without_waiting_for_its_lease(
    server, connect, launch, sql
):
    old, new = await connect(), await launch("run")
    await new.wait_for("Standing by")
    [old_lease] = sql("SELECT holder FROM wordladder_leases WHERE is_serving")

    assert await old.stop() == 0
    assert old_lease not in sql("SELECT holder FROM wordladder_leases")
    await server.session()
    assert "Daily #1" in await server.slash("daily")
    assert (await new.stop(), sql(LEASES)) == (0, [(0,)])


@pytest.mark.parametrize("trouble", ["cut", "go_silent"])
async def test_a_process_that_is_cut_off_leaves_before_its_standby_comes(
    server, start, relay, database_url, trouble
):
    holder = await start(0, WORDLADDER_DATABASE_URL=relay.to(database_url).in_full)
    await start(0, is_standby=True)
    await until_the_holder_knows_of_its_standby(database_url)

    getattr(relay, trouble)()
    await until(lambda: not server.sockets[0])
    assert len(server.logins) == 1
    await server.session()
    relay.mend()
    await holder.wait_for("Standing by")

    assert "Daily #1" in await server.slash("daily")
    assert (len(server.sockets[0]), len(server.logins)) == (1, 2)


async def test_a_frozen_process_answers_nothing_when_it_wakes(server, start, sql, http, free_port):
    frozen = await start(0, **web(free_port))
    frozen.send(signal.SIGSTOP)
    successor = await start(0)
    assert "Practice" in await server.slash("practice")  # Both sockets are sent it.

    frozen.send(signal.SIGCONT)
    await frozen.wait_for("Standing by")

    assert sql("SELECT COUNT(*) FROM games") == [(1,)]
    assert len(server.sockets[0]) == 1
    with pytest.raises(aiohttp.ClientConnectorError):
        await get(free_port, "/")

    await successor.stop()
    await server.session()
    assert (await Client(http, (await server.slash("daily")).link).view())["title"] == "Daily #1"


async def test_a_frozen_process_that_wakes_without_postgres_does_not_assume_it_is_alone(
    server, start, relay, database_url, sql
):
    frozen = await start(0, WORDLADDER_DATABASE_URL=relay.to(database_url).in_full)
    frozen.send(signal.SIGSTOP)
    relay.cut()
    await start(0)
    assert "Practice" in await server.slash("practice")  # Both sockets are sent it.

    frozen.send(signal.SIGCONT)
    await frozen.wait_for("Left Discord")

    assert (len(server.sockets[0]), server.violations) == (1, [])
    assert sql("SELECT COUNT(*) FROM games") == [(1,)]


async def test_a_lone_process_that_is_cut_off_keeps_solving_and_recovers(
    server, connect, relay, database_url, free_port, sql
):
    url = relay.to(database_url).in_full
    bot = await connect(WORDLADDER_DATABASE_URL=url, WORDLADDER_HEALTH_PORT=str(free_port))
    await bot.wait_for("Connected as")
    ladder = ladder_on(await server.slash("daily"))
    await server.slash("words block", word="cot")
    await server.slash("ladder", start="dog", end="cat")

    relay.go_silent()
    assert NOT_SAVED in await server.slash("guess", words=ladder[1])
    await until(lambda: sql(f"{LEASES} WHERE expires_at < now()") == [(1,)])
    answer = (await server.slash("ladder", start="dog", end="cat")).replace("**", "")
    assert ("steps" in answer, "cot" in answer) == (True, False)
    assert await health(free_port) == (503, "unwell")

    relay.mend()
    await bot.wait_for("Connected to PostgreSQL again")
    assert "10 points" in await server.slash("guess", words=" ".join(ladder))
    _status, report = await get(free_port, "/health")
    assert (json.loads(report)["database"], len(server.logins)) == ("ok", 1)


async def test_a_standby_refuses_a_bad_token_and_names_the_real_holder(server, start, launch):
    await start(0)
    unequal = await launch("run")
    await unequal.wait_for("holds shards 0 of 2")
    await unequal.wait_for("This one has shards 0 of 1")

    await (await launch("run", DISCORD_TOKEN="old")).wait_for("Discord rejected DISCORD_TOKEN")


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_a_restart_of_postgres_loses_nothing_and_moves_no_shard(
    server, launch, postgres_is_installed, mode
):
    with await asyncio.to_thread(Postgres) as postgres:
        url = postgres.url()
        settings = {"WORDLADDER_DATABASE_URL": url.in_full, "WORDLADDER_LOG_LEVEL": "DEBUG"}
        holder = await launch("run", **settings)
        await server.session()
        standby = await launch("run", **settings)
        await standby.wait_for("Standing by")
        ladder = ladder_on(await server.slash("daily"))
        await server.slash("guess", words=ladder[1])
        await until_the_holder_knows_of_its_standby(url)

        await asyncio.to_thread(postgres.stop, mode)
        all_run_out_at = monotonic() + SECONDS_OF_LEASE  # A stopped server renews none.
        assert NOT_SAVED in await server.slash("guess", words=ladder[2])
        await until(lambda: monotonic() > all_run_out_at)
        assert "4 steps" in await server.slash("ladder", start="cold", end="warm")
        await asyncio.to_thread(postgres.start)
        for process in (holder, standby):
            await process.wait_for("Connected to PostgreSQL again")

        assert run_sql(url, "SELECT word FROM moves") == [(ladder[1],)]
        assert "10 points" in await server.slash("guess", words=" ".join(ladder[2:]))
        await until(lambda: run_sql(url, f"{LEASES} WHERE expires_at > now()") == [(2,)])
        assert len(server.logins) == 1
        assert [
            text for text in (PASSWORD, "Traceback") if text in holder.output + standby.output
        ] == []


async def test_a_newer_format_stops_a_process_and_refuses_the_next(server, connect, launch, sql):
    running = await connect()
    sql("UPDATE wordladder_format SET version = 99")

    for process in (running, await launch("run")):
        assert (await process.exit_status(), "newer release" in process.output) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "status", "cause"),
    [
        (PASSWORD, "wrong-secret", 2, "password authentication failed"),
        ("/test", "/missing", 2, "does not exist"),
        ("/test", "/test?port=1&application_name=", 1, "Connection refused"),
    ],
)
async def test_a_database_that_cannot_be_used_at_the_start_is_explained(
    launch, database_url, old, new, status, cause
):
    url = database_url.in_full.replace(old, new)
    for command, expected in [("run", status), ("doctor", 1)]:
        process = await launch(command, WORDLADDER_DATABASE_URL=url)
        assert (await process.exit_status(), cause in process.output) == (expected, True)
        assert "secret" not in process.output
