import asyncio
import json
import re
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.hosting.launcher import until
from tests.hosting.payloads import ALICE, APPLICATION_ID, TOKEN
from tests.hosting.test_kills import ladder_on


async def get(port, path, **headers):
    async with aiohttp.ClientSession(headers=headers) as session:
        response = await session.get(f"http://127.0.0.1:{port}{path}")
        return response.status, await response.text()


async def dockers_health_check(port):
    dockerfile = await asyncio.to_thread((Path(__file__).parents[2] / "Dockerfile").read_text)
    _, *arguments = json.loads(re.search(r"HEALTHCHECK.*?CMD (\[.*?\])\n", dockerfile, re.S)[1])
    environment = {"WORDLADDER_HEALTH_PORT": str(port)}
    check = await asyncio.create_subprocess_exec(sys.executable, *arguments, env=environment)
    return await check.wait()


async def finish(launch, *arguments, **settings):
    process = await launch(*arguments, **settings)
    return await process.exit_status(), process.output


async def test_health_and_metrics(server, launch, free_port, tmp_path):
    async def health():
        status, text = await get(free_port, "/health")
        return status, json.loads(text)

    await server.stop_listening()
    bot = await launch("run", WORDLADDER_HEALTH_PORT=str(free_port))
    await bot.wait_for("Trying again")
    status, parts = await health()
    assert (status, parts["gateway"], parts["database"]) == (503, "not connected", "ok")
    assert await dockers_health_check(free_port) == 1

    await server.listen()
    await bot.wait_for("Connected as")
    assert await health() == (
        200,
        dict.fromkeys(["status", "gateway", "database", "clock", "scheduler", "backups"], "ok"),
    )
    assert await dockers_health_check(free_port) == 0

    await server.say("!ladder cold warm")
    await server.slash("help")
    families = text_string_to_metric_families((await get(free_port, "/metrics"))[1])
    samples = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    assert samples["wordladder_request_seconds_count", "ladder"] == 1
    assert samples["wordladder_servers",] == samples["wordladder_healthy", "gateway"] == 1
    assert samples["wordladder_last_backup_seconds",] > 0

    with closing(sqlite3.connect(tmp_path / "data" / "wordladder.db")) as other:
        other.execute("BEGIN EXCLUSIVE")
        status, parts = await health()
    assert (status, parts["database"]) == (503, "database is locked")


async def test_health_names_a_failing_job(connect, sql, free_port):
    await (await connect()).stop()
    sql("DROP TABLE played_marks")
    bot = await connect(WORDLADDER_HEALTH_PORT=str(free_port))
    await bot.wait_for("Failed in a scheduler tick")

    status, text = await get(free_port, "/health")
    assert (status, json.loads(text)["scheduler"]) == (503, "failing: deletions")


async def test_a_health_port_that_is_taken_is_named(server, launch):
    status, output = await finish(launch, "run", WORDLADDER_HEALTH_PORT=str(server.port))
    assert (status, "Change WORDLADDER_HEALTH_PORT" in output) == (2, True)


async def test_a_backup_under_load_restores_whole(server, connect, launch, sql, tmp_path):
    bot = await connect()
    words, finished = " ".join(ladder_on(await server.slash("daily"))), []

    async def keep_playing():
        while True:
            await server.slash("guess", by=len(finished) + 1, words=words)
            finished.append(True)

    playing = asyncio.create_task(keep_playing())
    await until(lambda: len(finished) >= 5)
    assert (await finish(launch, "backup", "copy.db"))[0] == 0
    at_backup = len(finished)
    await until(lambda: len(finished) > at_backup + 1)
    playing.cancel()
    status, output = await finish(launch, "restore", "copy.db")
    assert (status, "Stop it first" in output) == (2, True)
    await bot.kill()  # Leaves a write-ahead log, which must not be applied to the backup.

    status, output = await finish(launch, "restore", "copy.db")

    [(restored,)] = sql("SELECT COUNT(*) FROM results")
    assert (status, 5 <= restored <= at_backup + 1) == (0, True)
    with closing(sqlite3.connect(output.split()[-1])) as replaced:
        assert replaced.execute("SELECT COUNT(*) FROM results").fetchone()[0] >= len(finished)
    await connect()
    assert f"{restored} players" in await server.slash("leaderboard")
    await until(lambda: any(tmp_path.glob("data/backups/daily-*.db")))


async def test_doctor_passes_beside_a_running_bot(server, connect, launch):
    await connect()
    await server.slash("guess", words=" ".join(ladder_on(await server.slash("daily"))))
    await server.slash("words upload", file=server.file_option("words.txt", b"cat\ncot"))

    status, output = await finish(launch, "doctor")

    assert status == 0
    subjects = ["token", "clock", "intent", "install link", "data folder", "database", "word lists"]
    assert re.findall(r"^ok +([a-z ]+):", output, re.MULTILINE) == subjects
    assert re.findall(r"^warn +([a-z ]+):", output, re.MULTILINE) == ["privacy policy", "support"]
    assert f"client_id={APPLICATION_ID}&scope=bot+applications.commands&" in output
    assert "1 result" in output
    assert "1 uploaded list" in output
    assert (TOKEN in output, len(server.identifies)) == (False, 1)


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"DISCORD_TOKEN": ""}, "FAIL  token: DISCORD_TOKEN is not set.\n      Get a token"),
        ({"DISCORD_TOKEN": "wrong"}, "FAIL  token: Discord rejected"),
        ({}, "FAIL  intent: The Message Content intent is off"),
    ],
)
async def test_doctor_on_the_token_and_the_intent(server, launch, tmp_path, settings, advice):
    server.allows_message_content = False
    status, output = await finish(launch, "doctor", **settings)

    assert (status, advice in output, "ok    word lists" in output) == (1, True, True)
    assert not (tmp_path / "data").exists()


async def test_a_misspelt_setting_is_named_without_its_value(connect, launch, tmp_path):
    (tmp_path / ".env").write_text(
        "wordladder_db_url=postgresql://u:secret@h/d\nWORDLADDER_DOMAIN=a.b"
    )
    bot = await connect(WORDLADDER_COLOUR="red")
    status, output = await finish(launch, "doctor", WORDLADDER_COLOUR="red")

    for text in (output, bot.output):
        assert re.findall(r"(\w+) is not a setting, so it has no effect\.(.*)", text) == [
            ("WORDLADDER_COLOUR", ""),
            ("WORDLADDER_DB_URL", " Did you mean WORDLADDER_DATABASE_URL?"),
        ]
        assert "secret@" not in text
    assert status == 0


async def test_a_misspelt_setting_is_named_when_it_makes_another_invalid(launch):
    typos = {"WORDLADDER_SHARD_CONT": "2", "WORDLADDER_TOKEN": "a-secret"}
    status, output = await finish(launch, "run", WORDLADDER_SHARDS="0", **typos)

    assert re.findall(r"Did you mean (\w+)", output) == ["WORDLADDER_SHARD_COUNT", "DISCORD_TOKEN"]
    assert (status, "a-secret" in output) == (2, False)


async def test_doctor_on_a_folder_that_is_read_only(launch, tmp_path):
    (tmp_path / "data").mkdir(0o555)
    status, output = await finish(launch, "doctor")
    assert (status, "FAIL  data folder: Cannot write in" in output) == (1, True)


@pytest.mark.parametrize("is_in_portal", [False, True])
async def test_doctor_is_content_with_a_policy_and_no_wish_for_the_intent(
    server, launch, is_in_portal
):
    policy = "https://example.org/policy"
    server.allows_message_content = False
    server.application["privacy_policy_url"] = policy if is_in_portal else None

    status, output = await finish(
        launch,
        "doctor",
        WORDLADDER_MESSAGE_CONTENT="off",
        WORDLADDER_PRIVACY_URL="" if is_in_portal else policy,
        WORDLADDER_SUPPORT_URL="https://example.org/help",
    )

    assert (status, {line.split()[0] for line in output.splitlines()}) == (0, {"ok", "off"})
    assert f"privacy policy: {policy}" in output


async def test_a_user_is_exported_and_erased_beside_a_running_bot(
    server, connect, launch, tmp_path
):
    await connect()
    words = " ".join(ladder_on(await server.slash("daily")))
    for player in (ALICE, 7):
        await server.slash("guess", by=player, words=words)

    status, output = await finish(launch, "user", "export", str(ALICE))
    assert (status, json.loads(output)["servers"][0]["name"]) == (0, "alice")
    assert "player7" not in output

    status, output = await finish(launch, "user", "erase", str(ALICE))
    assert (status, output.startswith(f"Erased user {ALICE}.")) == (0, True)
    for file in (tmp_path / "data").glob("wordladder.db*"):
        assert b"alice" not in file.read_bytes()
    leaderboard = await server.slash("leaderboard", by=7)
    assert ("player7" in leaderboard, "alice" in leaderboard) == (True, False)
    assert await finish(launch, "user", "erase", "8") == (0, "Nothing is stored about user 8.\n")


async def test_user_neither_creates_nor_upgrades_a_database(launch, sql, tmp_path):
    status, output = await finish(launch, "user", "erase", "1")
    assert (status, "There is no database" in output) == (2, True)

    (tmp_path / "data").mkdir()
    released = Path(__file__).parents[1] / "releases" / "format-1.db"
    shutil.copy(released, tmp_path / "data" / "wordladder.db")
    status, output = await finish(launch, "user", "export", "1")
    assert (status, "older release" in output, sql("PRAGMA user_version")) == (2, True, [(1,)])
