"""The real process against the loopback server, and a database with a past."""

import ctypes
import sqlite3
import time
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from bot.db.schema import bundled_migrations
from bot.engine.puzzles.pool import PuzzlePool
from bot.features.scores.rules.leaderboards import period_keys
from bot.features.servers.rules.calendar import Day
from bot.sources.languages import english
from tests.hosting.launcher import FROM_SCRATCH, Process
from tests.hosting.loopback_discord import LoopbackDiscord
from tests.hosting.payloads import GUILD_ID

DAY = 24 * 3600
ROOT = Path(__file__).parents[2]


@asynccontextmanager
async def running(
    prepare=None, guilds=1, program=FROM_SCRATCH, root=ROOT, requests_a_second=None, **env
):
    """Yields the server, the process and its folder. `prepare` is given the data folder."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        if prepare:
            prepare(folder / "data")
        async with LoopbackDiscord(guilds) as server:
            server.requests_a_second = requests_a_second
            process = Process(server, folder, "run", program=program, PYTHONPATH=str(root), **env)
            try:
                await server.session()
                yield server, process, folder
            finally:
                await process.stop()
        if "Traceback" in process.output:
            raise SystemExit(process.output)


def cpu_seconds(process):
    """Linux only. It reads the process's own clock, since psutil's figure moves 10 ms at a time."""
    clock = ctypes.c_int()
    ctypes.CDLL(None).clock_getcpuclockid(process.pid, ctypes.byref(clock))
    return time.clock_gettime(clock.value)


def megabytes(process):
    return psutil.Process(process.pid).memory_info().rss / 2**20


def peak_megabytes(process):
    """Linux only."""
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) / 1024


def first_player(server_index):
    return 1_000_000 * (server_index + 1)


def fill(folder, sizes, days, include_today=False, with_games=False):
    """A server of each size, whose every player has a result on each of the last `days`.

    One result in 20 was given up. Points and stored streaks are random, and half of the streaks
    have lapsed. Returns the days.
    """
    folder.mkdir()
    today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    midnights = [
        today - timedelta(days - number + (not include_today)) for number in range(1, days + 1)
    ]
    series = [
        Day(number, midnight.date(), int(midnight.timestamp()), int(midnight.timestamp()) + DAY)
        for number, midnight in enumerate(midnights, start=1)
    ]
    stock = PuzzlePool(english(), 4, Random(1))
    with closing(sqlite3.connect(folder / "wordladder.db")) as db:
        migrations = bundled_migrations()
        db.executescript("\n".join([*migrations, f"PRAGMA user_version = {len(migrations)};"]))
        db.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -500000;")
        db.execute("INSERT INTO word_sets VALUES (?, ?)", stock.words)
        db.execute("INSERT INTO heartbeat (beat_at) VALUES (?)", [int(time.time())])
        db.execute("CREATE TEMP TABLE periods (number, period, PRIMARY KEY (number, period))")
        keys = [(day.number, key) for day in series for key in period_keys(day).values()]
        db.executemany("INSERT INTO periods VALUES (?, ?)", keys)
        puzzles = stock.draw_many(None, days, Random(1))
        for index, size in enumerate(sizes):
            _add_server(db, index, size, zip(series, puzzles, strict=True), stock.words.digest)
        db.execute(
            """INSERT INTO results (server_id, user_id, number, steps, hints, points, finished_at)
               SELECT server_id, user_id, number, IIF((user_id + number) % 20, par, NULL), 0,
                   IIF((user_id + number) % 20, 1 + abs(random()) % 10, 0), starts_at
               FROM days JOIN puzzles USING (puzzle_id) CROSS JOIN players USING (server_id)"""
        )
        if with_games:
            _add_games(db, puzzles)
        db.execute(
            """INSERT INTO totals (server_id, period, user_id, points)
               SELECT server_id, period, user_id, SUM(points)
               FROM results JOIN periods USING (number)
               GROUP BY server_id, user_id, period"""
        )
        db.commit()
    return series


def _add_server(db, index, size, series, digest):
    server_id = GUILD_ID + index
    db.execute("INSERT INTO servers (server_id) VALUES (?)", [server_id])
    for day, puzzle in series:
        puzzle_id = db.execute(
            """INSERT INTO puzzles (drawn_for, start_word, end_word, par, ladder, word_set)
               VALUES (?, ?, ?, ?, ?, ?)""",
            [server_id, puzzle.start, puzzle.end, puzzle.par, " ".join(puzzle.ladder), digest],
        ).lastrowid
        db.execute(
            "INSERT INTO days VALUES (?, ?, ?, ?, ?, ?, FALSE, '')",
            [server_id, day.number, day.date.isoformat(), day.starts_at, day.ends_at, puzzle_id],
        )
    rng = Random(index)
    db.executemany(
        "INSERT INTO players VALUES (?, ?, 'sample', ?, ?, ?, ?, ?, ?, 0)",
        (
            (server_id, user_id, day.starts_at, *_streak(user_id, day.number, rng))
            for user_id in range(first_player(index), first_player(index) + size)
        ),
    )


def _streak(user_id, last, rng):
    """Its length, best and freezes, the last puzzle solved, and the last given up."""
    held, lot = (rng.randint(1, last), last, rng.randint(0, 2)), (user_id + last) % 20
    if lot >= 10:
        return *held, rng.randint(1, last - 4), 0
    return (*held, last, 0) if lot else (*held, last - 1, last)


def _add_games(db, puzzles):
    db.execute("CREATE TEMP TABLE rungs (ladder, step, word, PRIMARY KEY (ladder, step))")
    rungs = [(" ".join(p.ladder), n, word) for p in puzzles for n, word in enumerate(p.ladder) if n]
    db.executemany("INSERT INTO rungs VALUES (?, ?, ?)", rungs)
    db.execute(
        """INSERT INTO games
               (puzzle_id, user_id, mode, is_ranked, status, opened_at, opened_in, opened_order)
           SELECT puzzle_id, user_id, 'daily', TRUE, IIF(steps IS NULL, 'gave up', 'solved'),
               starts_at, server_id, number
           FROM results JOIN days USING (server_id, number)"""
    )
    db.execute(
        """INSERT INTO moves SELECT game_id, step, word
           FROM games CROSS JOIN puzzles USING (puzzle_id) CROSS JOIN rungs USING (ladder)
           WHERE status = 'solved'"""
    )
