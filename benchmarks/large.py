"""Starting, and exporting, with a year of 50,000 players' results stored."""

import asyncio
from time import monotonic

from benchmarks.support.report import show
from benchmarks.support.rig import fill, running

PLAYERS, DAYS = 50_000, 365


async def measure():
    async with running(lambda folder: fill(folder, [PLAYERS], DAYS)) as (server, bot, folder):
        await bot.wait_for("Connected as")
        seconds = monotonic() - bot.started_at
        gigabytes = (folder / "data" / "wordladder.db").stat().st_size / 1e9
        show(f"start-up with {gigabytes:.1f} GB: {seconds:.1f} s", seconds <= 5)

        began = monotonic()
        answer = await server.slash("scores export")
        show(f"scores export: {monotonic() - began:.1f} s", "The results of" in answer)

        while "The database has no damage" not in bot.output:  # noqa: ASYNC110
            await asyncio.sleep(1)
        print(f"  the check for damage ended after {monotonic() - bot.started_at:.0f} s")


def main():
    asyncio.run(measure())
