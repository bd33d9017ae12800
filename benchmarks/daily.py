"""How long a server's puzzle takes to draw and store, and how large the pools are.

python benchmarks/daily.py
"""

import asyncio
from pathlib import Path
from random import SystemRandom
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from bot.core.puzzles import DAILY_PARS, Stock
from bot.services.wiring import Services
from bot.sources.english import english

DAYS = 1000


async def draw_times(folder: Path, length: int) -> list[float]:
    now = 1_800_000_000
    services = await Services.open(folder, "!", english(), lambda: now, SystemRandom())
    times = []
    try:
        await services.settings.change(1, length=length)
        for _ in range(DAYS):
            now += 24 * 3600
            began = perf_counter()
            await services.lobby.todays_card(1)
            times.append((perf_counter() - began) * 1000)
    finally:
        await services.database.close()
    return times


def main() -> None:
    for length, pars in DAILY_PARS.items():
        with TemporaryDirectory() as folder:
            times = asyncio.run(draw_times(Path(folder), length))
        stock = Stock(english(), length, SystemRandom())
        pools = {par: len(stock.pools[par]) for par in sorted(set(pars))}
        print(
            f"{length} letters: median {median(times):.1f} ms, worst {max(times):.1f} ms, {pools}"
        )


if __name__ == "__main__":
    main()
