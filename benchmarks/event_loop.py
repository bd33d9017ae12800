"""How long a plain `/ladder`, which is searched on the event loop, holds it."""

import asyncio
import gc
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time, time

from benchmarks.support.report import p99, show
from bot.engine.puzzles.pool import LENGTHS
from bot.engine.query import Query
from bot.hosting.wiring import Features
from bot.sources.languages import english

PAIRS = 10_000


async def measure(folder):
    rng = Random(1)
    features = await Features.open(folder, lambda: int(time()), rng)
    gc.collect()
    gc.freeze()  # As the bot does at start.
    try:
        for length in LENGTHS:
            words, times = sorted(english().levels(length)), []
            for _ in range(PAIRS):
                query, began = Query(*rng.sample(words, 2)), thread_time()
                await features.solver.service.page(None, query, 0)
                times.append((thread_time() - began) * 1000)
            figures = f"median {median(times):.2f} ms, p99 {p99(times):.2f}, worst {max(times):.2f}"
            show(f"{length} letters: {figures}")
    finally:
        await features.close()


def main():
    with TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder)))
