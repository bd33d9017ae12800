"""A move on SQLite and on PostgreSQL; a slow disk; a takeover; and a copy."""

import asyncio
import itertools
import sqlite3
import time
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from unittest.mock import patch

import psutil

from benchmarks.cpu import moves, routes_on
from benchmarks.support.report import agree, p99, show, timed
from benchmarks.support.rig import cpu_seconds, fill, running
from bot.db.sqlite import group_commit
from bot.db.transfer import copy_database
from bot.features.play.service.games import GameAction
from bot.features.servers.rules.members import Player
from bot.hosting.wiring import Features
from tests.databases import Postgres, postgres_programs, sql
from tests.hosting.launcher import FROM_SCRATCH, Process

ROUNDS = 15
PLAYERS_AT_ONCE, SECONDS = 100, 10
SLOW_FLUSH = 0.01
# PostgreSQL then sleeps before each flush, as it would wait for a slow disk.
SLOW_POSTGRES = {"commit_delay": int(SLOW_FLUSH * 1e6), "commit_siblings": 0}


def server_cpu_seconds(postgres):
    postmaster = psutil.Process(postgres.pid)
    total = sum(postmaster.cpu_times()[:4])  # This includes the children that have ended.
    for child in postmaster.children():
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:2])
    return total


async def cost_of_a_move(postgres):
    """The real process, with one `/guess` at a time. The two take turns."""
    user_ids, url = itertools.count(10_000), postgres.new_database().in_full
    async with running() as on_sqlite, running(WORDLADDER_DATABASE_URL=url) as on_postgres:
        bots = {"SQLite": on_sqlite, "PostgreSQL": on_postgres}
        routes = {name: routes_on(await bot[0].slash("daily")) for name, bot in bots.items()}
        spent = {name: [] for name in bots}
        for _round in range(ROUNDS + 1):
            for name, (server, process, _folder) in bots.items():
                before = cpu_seconds(process), server_cpu_seconds(postgres), time.monotonic()
                count = await moves(server, user_ids, routes[name])
                after = cpu_seconds(process), server_cpu_seconds(postgres), time.monotonic()
                spent[name].append([count, *(b - a for a, b in zip(before, after, strict=True))])
    for name, rounds in spent.items():
        count, *sums = map(sum, zip(*rounds[1:], strict=True))  # The first warms up.
        in_bot, in_server, taken = (1000 * seconds / count for seconds in sums)
        beside = f" and {in_server:.2f} in the server" if name == "PostgreSQL" else ""
        show(
            f"a move on {name}: {in_bot:.2f} ms of CPU in the bot{beside}; answered in {taken:.1f}"
        )


async def moves_a_second(location, servers):
    """Whole games through the services, with no Discord. Opening a game counts as no move."""
    features = await Features.open(location, lambda: int(time.time()), Random(1))
    user_ids, waits = itertools.count(10_000), []

    async def play(server_id, until):
        while time.monotonic() < until:
            player = Player(server_id, next(user_ids), "sample")
            game = (await features.play.lobby.daily(player, server_id)).game
            for word in game.puzzle.ladder[1:]:
                began = time.monotonic()
                await features.play.games.guess_in(
                    GameAction(game.id, player.user_id, server_id), word
                )
                waits.append(1000 * (time.monotonic() - began))

    try:
        for server_id in range(1, servers + 1):
            await features.play.puzzles.today(server_id)
        began = time.monotonic()
        await asyncio.gather(
            *(play(1 + n % servers, began + SECONDS) for n in range(PLAYERS_AT_ONCE))
        )
        rate = len(waits) / (time.monotonic() - began)
    finally:
        await features.close()
    agree("the moves stored", sql(location, "SELECT COUNT(*) FROM moves"), [(len(waits),)])
    return rate, f"{rate:,.0f} moves a second (median {median(waits):.0f} ms, p99 {p99(waits):.0f})"


@contextmanager
def slow_sqlite():
    class Slow(sqlite3.Connection):
        def commit(self):
            time.sleep(SLOW_FLUSH)
            super().commit()

    with patch.object(sqlite3, "connect", partial(sqlite3.connect, factory=Slow)):
        yield


def sqlite_rate():
    with TemporaryDirectory() as name:
        return asyncio.run(moves_a_second(Path(name), servers=50))


def sqlite_rates():
    show(f"SQLite on this disk: {sqlite_rate()[1]}")
    with slow_sqlite():
        rate, text = sqlite_rate()
        show(f"SQLite with 10 ms more for each flush: {text}", rate >= 1000)
        with patch.multiple(group_commit, SECONDS_PER_GROUP=0, SECONDS_PER_SLOW_GROUP=0):
            show(f"  and each write committed alone: {sqlite_rate()[1]}")


def postgres_rates(postgres):
    for disk, settings in [("on this disk", {}), ("with 10 ms more for each flush", SLOW_POSTGRES)]:
        for servers in (50, 1):
            url = postgres.new_database()
            for name, value in settings.items():
                sql(url, f"ALTER DATABASE {url.place.partition('/')[2]} SET {name} = {value}")
            _, text = asyncio.run(moves_a_second(url, servers))
            show(f"PostgreSQL {disk}, over {servers} of Discord's servers: {text}")


async def takeovers(postgres):
    """From the signal until the standby has answered `/daily`."""
    settings = {"WORDLADDER_DATABASE_URL": postgres.new_database().in_full}
    async with running(**settings) as (server, serving, folder):
        for name, end, most in [("kill -9", Process.kill, 10), ("SIGTERM", Process.stop, 10)]:
            times = []
            for _ in range(3):
                standby = Process(server, folder, "run", program=FROM_SCRATCH, **settings)
                await standby.wait_for("Standing by")
                await serving.wait_for("Connected as")
                began = time.monotonic()
                await end(serving)
                await server.session()
                agree("the board", "Daily #1" in await server.slash("daily"), True)
                times.append(time.monotonic() - began)
                serving = standby
            show(
                f"a standby answers {max(times):.1f} s after {name}, at worst of 3",
                max(times) < most,
            )
        await serving.stop()


def copy(postgres):
    with TemporaryDirectory() as name:
        fill(folder := Path(name, "data"), [100] * 20, days=100, with_games=True)
        url = postgres.new_database()
        rows, seconds = timed(copy_database, folder, url, lambda rows, *_: rows)
        [(games, size)] = sql(
            url, "SELECT COUNT(*), pg_database_size(current_database()) FROM games"
        )
        file_size = (folder / "wordladder.db").stat().st_size
    show(f"copying and verifying {rows:,} rows into PostgreSQL: {seconds:.0f} s")
    on_sqlite, on_postgres = file_size // games, size // games
    show(f"a finished daily takes {on_sqlite} bytes in SQLite, and {on_postgres:,} in PostgreSQL")


def main():
    sqlite_rates()
    if postgres_programs() is None:
        show("PostgreSQL is not installed, so the rest is left out")
        return
    with Postgres(is_durable=True) as postgres:
        show(f"PostgreSQL {sql(postgres.url(), 'SHOW server_version')[0][0]}, on the same cores")
        postgres_rates(postgres)
        asyncio.run(cost_of_a_move(postgres))
        asyncio.run(takeovers(postgres))
        copy(postgres)
