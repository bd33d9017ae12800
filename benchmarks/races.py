"""20 races of 25 players, who each move about every 5 s, beside a quiet server.

They start at random within 10 s, and then all at once, so that 500 boards change in one second.
"""

import asyncio
import sqlite3
import time
from bisect import bisect_right
from collections import defaultdict
from contextlib import closing
from itertools import pairwise
from statistics import median
from time import monotonic

from benchmarks.load import Crowd
from benchmarks.support.racers import gather_racers, phase_on
from benchmarks.support.report import p99, show
from benchmarks.support.rig import cpu_seconds, peak_megabytes, running
from benchmarks.support.web_players import web_settings
from tests.hosting.payloads import CHANNEL_ID, GUILD_ID

RACES, PLAYERS, ROUNDS, SECONDS = 20, 25, 3, 30
SECONDS_OF_STARTS = 10
QUIET_RATE, GLOBAL_LIMIT = 10, 50
SECONDS_BETWEEN_LOOKS, SECONDS_TO_SETTLE = 0.02, 6


async def start(card, starter, within):
    await asyncio.sleep(starter.rng.uniform(0, within))
    await starter.press(card, "Start")


async def watch_database(folder):
    """Until every race is over. For each server and phase, when it was due and when it came."""
    offset, closes, changes = monotonic() - time.time(), {}, {}
    with closing(sqlite3.connect(folder / "data/wordladder.db")) as db:
        while True:
            rows = db.execute("SELECT server_id, round, phase, closes_at FROM races").fetchall()
            for server_id, number, phase, closes_at in rows:
                guild = server_id - GUILD_ID
                if number and (key := (guild, (number, phase == "round"))) not in changes:
                    changes[key] = closes[guild] + offset, monotonic()
                closes[guild] = closes_at
            if all(phase == "over" for _, _, phase, _ in rows):
                return changes
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)


def show_waits(what, waits):
    times = f"median {median(waits) * 1000:.0f} ms, p99 {p99(waits) * 1000:.0f} ms"
    show(f"{what}: {len(waits):,}, {times}", p99(waits) < 0.25)


def show_lateness(where, changes, seen_by):
    """`seen_by` has, for each server, a list of when each of its messages showed each phase."""
    late = [
        saw.get(phase, float("inf")) - due_at
        for (guild, phase), (due_at, _) in changes.items()
        for saw in seen_by[guild]
    ]
    times = f"median {median(late):.2f} s late, worst {max(late):.2f} s"
    show(f"{len(late):,} changes of phase {where}: {times}", max(late) < 1)


def show_limits(server, edited_at):
    gap = min(b - a for times in edited_at.values() for a, b in pairwise(times))
    show(f"the shortest gap between two edits of a card: {gap:.2f} s", gap >= 2)
    times = sorted(each.at for each in server.seen(r"\w+ (?!interactions|webhooks).*"))
    busiest = max(bisect_right(times, at + 1) - index for index, at in enumerate(times))
    refused = sum(each.status == 429 for each in server.requests)
    for violation in sorted({*server.violations}):
        show(f"broken: {violation}", False)
    show(
        f"{refused} answers of 429, {len(server.violations)} broken rules, "
        f"and at most {busiest} requests in a second",
        not (refused or server.violations) and busiest <= GLOBAL_LIMIT,
    )


async def measure(starts_within):
    guilds, waits = range(1, RACES + 1), []
    rig = running(guilds=RACES + 1, requests_a_second=GLOBAL_LIMIT, **web_settings())
    async with rig as (server, bot, folder):
        await bot.wait_for("Connected as")
        server.limits_channels = True
        await (quiet := Crowd(server, servers=1)).learn_the_puzzles()
        parties = await asyncio.gather(
            *(gather_racers(server, each, waits, PLAYERS, ROUNDS, SECONDS) for each in guilds)
        )
        began, cpu = monotonic(), cpu_seconds(bot)
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(each.play()) for _, racers in parties for each in racers]
            tasks += [
                group.create_task(start(card, racers[0], starts_within)) for card, racers in parties
            ]
            tasks.append(group.create_task(quiet.run(QUIET_RATE, 3600)))
            changes = await watch_database(folder)
            load = (cpu_seconds(bot) - cpu) / (monotonic() - began)
            await asyncio.sleep(SECONDS_TO_SETTLE)
            for task in tasks:
                task.cancel()
        await asyncio.gather(*quiet.visits, return_exceptions=True)  # Lost ones time out.
        memory = peak_megabytes(bot)

    stored, cards, edited_at = defaultdict(dict), defaultdict(dict), defaultdict(list)
    for (guild, phase), (_, seen_at) in changes.items():
        stored[guild][phase] = seen_at
    for at, card in server.edits:
        guild = int(card.payload["channel_id"]) - CHANNEL_ID
        cards[guild].setdefault(phase_on(card), at)
        edited_at[guild].append(at)
    boards = {racers[0].who["guild"]: [each.saw for each in racers] for _, racers in parties}

    show_waits("moves", waits)
    show_lateness("in the database", changes, {each: [stored[each]] for each in guilds})
    show_lateness("on the cards", changes, {each: [cards[each]] for each in guilds})
    show_lateness("on the private boards", changes, boards)
    show_waits("the quiet server's answers", quiet.waits)
    show_limits(server, edited_at)
    podiums = [len(server.posted(CHANNEL_ID + each)) - 1 for each in guilds]
    show(f"{sum(podiums)} podiums", podiums == [1] * RACES)
    show(f"CPU {load:.0%}, and {memory:.0f} MB at the peak")


def main():
    show(f"started within {SECONDS_OF_STARTS} s")
    asyncio.run(measure(SECONDS_OF_STARTS))
    show("started in the same second")
    asyncio.run(measure(0))
