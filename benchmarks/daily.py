"""Drawing and storing a server's puzzle, over 1,000 days; and the fair pairs by par."""

import asyncio
import gc
from pathlib import Path
from random import SystemRandom
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.support.report import show
from bot.engine.puzzles.pool import DAILY_PARS, PuzzlePool
from bot.features.servers.rules.members import Admin
from bot.features.words.rules.settings import LENGTH
from bot.hosting.wiring import Features
from bot.sources.languages import english

DAYS = 1000


async def draw_times(folder, length):
    now = 1_800_000_000
    features = await Features.open(folder, lambda: now, SystemRandom())
    gc.collect()
    gc.freeze()  # As the bot does at start. Here the heap also holds the other benchmarks.
    times = []
    try:
        await features.servers.settings.change(Admin(1, None), LENGTH.to(length))
        for _ in range(DAYS):
            now += 24 * 3600
            began = perf_counter()
            await features.posts.cards.todays(1)
            times.append((perf_counter() - began) * 1000)
    finally:
        await features.close()
    return times


def main():
    for length in DAILY_PARS:
        with TemporaryDirectory() as folder:
            times = asyncio.run(draw_times(Path(folder), length))
        stock = PuzzlePool(english(), length, SystemRandom())
        pools = ", ".join(f"{len(stock.by_par[par]):,} at {par}" for par in stock.daily_pars)
        figures = f"median {median(times):.1f} ms, worst {max(times):.1f} ms; {pools}"
        show(f"{length} letters: {figures}", max(times) < 50)
