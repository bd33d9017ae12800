"""A leaderboard's top ten and own rank, with 10M results stored, in a server of 50,000.

The rival adds up the same results each time, by whichever of the two indexes is faster.
"""

import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.support.report import agree, p99, show, timed
from benchmarks.support.rig import fill, first_player
from bot.features.scores.rules.leaderboards import Period, period_keys
from bot.hosting.wiring import Features
from bot.locales import amounts
from tests.hosting.payloads import GUILD_ID

SIZES, DAYS, ASKS = [50_000, *[1000] * 50], 100, 300

INDEXES = ["results_by_day", "sqlite_autoindex_results_1"]
AGGREGATE = """
    WITH sums AS MATERIALIZED (
        SELECT user_id, SUM(points) AS points FROM results INDEXED BY {}
        WHERE server_id = :server_id AND number >= :since AND NOT is_voided GROUP BY user_id)
    SELECT * FROM (SELECT user_id, points FROM sums ORDER BY points DESC, user_id LIMIT 10)
    UNION ALL SELECT :user_id, 1 + COUNT(*) FROM sums
        WHERE points > (SELECT points FROM sums WHERE user_id = :user_id)"""


async def measure(folder, series):
    features = await Features.open(folder, lambda: int(time.time()), Random())
    rng = Random(1)
    try:
        for period in Period:
            times = []
            for _ in range(ASKS):
                user_id, began = first_player(0) + rng.randrange(SIZES[0]), time.perf_counter()
                board = await features.scores.standings.page(GUILD_ID, user_id, period)
                times.append((time.perf_counter() - began) * 1000)
            report(folder, series, board, times)
    finally:
        await features.close()


def report(folder, series, board, times):
    ours = f"{median(times):.1f} ms, p99 {p99(times):.1f}"
    if board.period is Period.STREAK:  # No sum of results gives a streak.
        show(f"streak: {ours}", p99(times) < 10)
        return
    key = period_keys(board.today)[board.period]
    since = min(day.number for day in series if period_keys(day)[board.period] == key)
    asked = {"server_id": GUILD_ID, "user_id": board.own.user_id, "since": since}
    with closing(sqlite3.connect(folder / "wordladder.db")) as db:
        queries = [AGGREGATE.format(index) for index in INDEXES] * 2
        runs = [timed(lambda query: db.execute(query, asked).fetchall(), each) for each in queries]
    expected = [
        *((row.user_id, row.score) for row in board.rows),
        (board.own.user_id, board.own.rank),
    ]
    agree(board.period, runs[0][0], expected)
    theirs = min(seconds for _, seconds in runs) * 1000
    ratio = theirs / median(times)
    figures = f"{ours}; aggregating {amounts.days(DAYS - since + 1)}, {theirs:,.0f} ms"
    show(f"{board.period}: {ratio:.0f}x ({figures})", ratio >= 25 and p99(times) < 10)


def main():
    with TemporaryDirectory() as name:
        series = fill(folder := Path(name, "data"), SIZES, DAYS, include_today=True)
        asyncio.run(measure(folder, series))
