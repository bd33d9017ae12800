"""Start-up, memory and the daily post as servers grow, under Discord's 50 requests a second."""

import asyncio
import itertools
import sqlite3
from contextlib import closing
from functools import partial
from time import monotonic

from benchmarks.support.report import agree, p99, show
from benchmarks.support.rig import cpu_seconds, fill, peak_megabytes, running
from tests.hosting.payloads import CHANNEL_ID, GUILD_ID

SIZES, LIMIT = (1000, 10_000), 50


def prepare(servers, folder):
    """Every post is due, with a recap of 20 players."""
    fill(folder, [20] * servers, days=7, with_games=True)
    with closing(sqlite3.connect(folder / "wordladder.db")) as db, db:
        db.execute(
            "INSERT INTO settings SELECT server_id, 'channel_id', server_id + ? FROM servers",
            [CHANNEL_ID - GUILD_ID],
        )
        db.execute(
            """INSERT INTO jobs (server_id, kind, subject, due_at)
               SELECT server_id, 'daily post', 0, 0 FROM servers"""
        )


def cards(server):
    channels = (server.posted(CHANNEL_ID + index) for index in range(server.guilds))
    return [sum("Recap of" in message for message in messages) for messages in channels]


async def measure(servers):
    setting = running(partial(prepare, servers), guilds=servers, requests_a_second=LIMIT)
    async with setting as (server, bot, _):
        await bot.wait_for("Connected as")
        began, waits, cpu_to_start = monotonic(), [], cpu_seconds(bot)
        for user_id in itertools.count(1):
            sent = monotonic()
            await server.slash("daily", by=user_id, guild=user_id)
            await server.say("!ladder cold warm", by=user_id)
            waits.append(monotonic() - sent)
            await asyncio.sleep(0.5)
            if len(server.messages) >= servers or monotonic() - began > 3 * servers / LIMIT:
                break
        seconds = server.seen("POST channels/.*")[-1].at - began
        agree("one post each", cards(server), [1] * servers)
        refused = sum(request.status == 429 for request in server.requests)
        costs = {
            "seconds to start": began - bot.started_at,
            "seconds of CPU to start": cpu_to_start,
            "MB at the peak": peak_megabytes(bot),
            "seconds to post": seconds,
            "seconds of CPU to post": cpu_seconds(bot) - cpu_to_start,
        }
    ratio = seconds / (servers / LIMIT)
    show(f"{servers:,} posts: {ratio:.2f}x the floor, with {refused} answers of 429", ratio <= 1.5)
    text = f"meanwhile /daily and then !ladder, {len(waits)} times: p99 {p99(waits) * 1000:.0f} ms"
    show(text, max(waits) < 3 and not server.violations)
    return costs


def main():
    few, many = (asyncio.run(measure(servers)) for servers in SIZES)
    for what in few:
        growth = many[what] / few[what]
        text = f"{what}: {few[what]:.1f} and {many[what]:.1f}, which is {growth:.1f}x"
        show(text, round(growth, 1) <= SIZES[1] / SIZES[0])
