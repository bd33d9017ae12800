"""The real process, on a host whose clock is wrong."""

import json
import time

import pytest

from bot.db.schema import current_format, tables_of
from bot.runtime.clock import DAY, HOUR
from tests.databases import put_fixture
from tests.hosting.launcher import until
from tests.hosting.test_backups import put
from tests.hosting.test_kills import ladder_on
from tests.hosting.test_operator import finish, get
from tests.hosting.test_run import run_after

# The test moves the process's clocks through a file. It ticks, and checks whether a backup is due,
# ten times a second.
MOVABLE_CLOCKS = """
    import datetime, json, pathlib, time
    import discord
    from bot.chat import scheduler
    from bot.hosting import backups
    from bot.runtime import checked_clock

    def shift(name):
        return json.loads(pathlib.Path("shifts.json").read_text())[name]

    def utcnow():
        return datetime.datetime.fromtimestamp(time.time() + shift("wall"), datetime.UTC)

    discord.utils.utcnow = utcnow
    checked_clock.monotonic = lambda: time.monotonic() + shift("monotonic")
    scheduler._seconds_to_next_tick = lambda: 0.1
    backups.SECONDS_BETWEEN_CHECKS = 0.1
"""


@pytest.fixture
def shift(tmp_path):
    def shift(wall=0, monotonic=0):
        (draft := tmp_path / "draft").write_text(json.dumps({"wall": wall, "monotonic": monotonic}))
        draft.replace(tmp_path / "shifts.json")

    shift()
    return shift


@pytest.fixture
def movable(tmp_path, shift):
    return run_after(tmp_path, MOVABLE_CLOCKS) | {"SECONDS_FOR_SERVERS_TO_ARRIVE": "0.1"}


async def clock_health(port):
    status, text = await get(port, "/health")
    return status, json.loads(text)["clock"]


async def some_ticks(server):
    """Waits for a few ticks. While the clock is wrong, each asks Discord for the time."""
    seen = len(server.seen("GET gateway/bot"))
    await until(lambda: len(server.seen("GET gateway/bot")) > seen + 3)


def everything(sql):
    return {t.name: set(sql(f"SELECT * FROM {t.name}")) for t in tables_of(current_format())}


async def test_a_start_with_the_clock_ahead_changes_and_deletes_nothing(
    server, connect, sql, shift, movable, current_fixture, tmp_path
):
    put_fixture(current_fixture, folder := tmp_path / "data", tmp_path)
    sql("UPDATE servers SET left_at = ?", int(time.time()))
    put(folder, ["backups/daily-2999-01-01.db", "wordladder-format-1.db"], time.time())
    rows, copies = everything(sql), {*folder.rglob("*.db")}
    shift(wall=400 * DAY)

    bot = await connect(**movable)
    await bot.wait_for("Connected as")
    await some_ticks(server)

    assert everything(sql) == rows
    assert {*folder.rglob("*.db")} == copies
    assert bot.output.count("ERROR") == bot.output.count("ahead of Discord's") == 1

    shift()
    await until(lambda: {*folder.rglob("*.db")} > copies and everything(sql) != rows)
    assert len(sql("SELECT * FROM servers")) == len(rows["servers"])


@pytest.mark.parametrize(
    ("leap", "word"), [(400 * DAY, "ahead"), pytest.param(-HOUR, "behind", marks=pytest.mark.slow)]
)
async def test_a_leap_stops_play_but_not_the_solver_until_it_is_put_right(
    server, connect, sql, shift, movable, free_port, leap, word
):
    bot = await connect(**movable, WORDLADDER_HEALTH_PORT=str(free_port))
    await bot.wait_for("Connected as")
    await server.slash("setup", channel=server.channel_option())
    words = " ".join(ladder_on(await server.slash("daily")))

    shift(wall=leap)
    assert "clock is wrong" in await server.slash("guess", words=words)
    rows = everything(sql)
    assert "clock is wrong" in await server.say("!leaderboard")
    answer = await server.slash("ladder", start="cold", end="warm")
    assert "4 steps" in answer
    assert answer.payload["is_private"]  # It cannot tell which puzzles are open.
    status, problem = await clock_health(free_port)
    assert (status, word in problem) == (503, True)
    await some_ticks(server)
    assert everything(sql) == rows
    assert (len(rows["days"]), len(server.posted())) == (1, 2)  # The daily, and the refusal.

    shift()
    assert "10 points" in await server.slash("guess", words=words)
    assert await clock_health(free_port) == (200, "ok")
    assert "agrees with Discord's again" in bot.output
    assert "Traceback" not in bot.output


@pytest.mark.slow
async def test_after_a_suspend_it_asks_discord_and_goes_on(server, connect, shift, movable):
    bot = await connect(**movable)
    await bot.wait_for("Connected as")
    await bot.wait_for("Registered")  # Any later answer from Discord would correct it unasked.

    shift(monotonic=-HOUR)  # The monotonic clock stands still during a suspend.

    await bot.wait_for("agrees with Discord's again")
    assert ladder_on(await server.slash("daily"))


@pytest.mark.slow
async def test_the_web_board_waits_for_discords_time_and_for_a_right_clock(
    server, connect, launch, shift, movable, free_port
):
    async def status():
        return (await get(free_port, "/api/games/1", Authorization=f"Bearer {token}"))[0]

    web = {"WORDLADDER_WEB_PORT": str(free_port), "WORDLADDER_WEB_HOST": "127.0.0.1"}
    web["WORDLADDER_PUBLIC_URL"] = f"http://127.0.0.1:{free_port}"
    bot = await connect(**web)
    token = (await server.slash("daily")).link.partition("token=")[2]
    await bot.stop()

    await server.stop_listening()
    bot = await launch("run", **movable, **web)
    await bot.wait_for("Trying again")
    assert await status() == 503

    await server.listen()
    await bot.wait_for("Connected as")
    assert await status() == 200
    shift(wall=DAY)
    assert await status() == 503
    assert "Traceback" not in bot.output


@pytest.mark.slow
@pytest.mark.parametrize(("wall", "status", "line"), [(240, 0, "ok    "), (360, 1, "FAIL  ")])
async def test_doctor_allows_five_minutes(launch, shift, movable, wall, status, line):
    shift(wall=wall)
    exit_status, output = await finish(launch, "doctor", **movable)
    assert (exit_status, f"{line}clock: " in output) == (status, True)
