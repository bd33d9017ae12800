"""The daily post to 2,500 servers at once, under Discord's 50 requests a second."""

import asyncio
import itertools
import sqlite3
from contextlib import closing
from time import monotonic

from benchmarks.report import agree, p99, show
from benchmarks.rig import fill, running
from tests.hosting.payloads import CHANNEL_ID, GUILD_ID

SERVERS, LIMIT = 2500, 50


def prepare(folder):
    """Every post is due, with a recap of 20 players."""
    fill(folder, [20] * SERVERS, days=7, with_games=True)
    with closing(sqlite3.connect(folder / "wordladder.db")) as db, db:
        db.execute("UPDATE servers SET channel_id = server_id + ?", [CHANNEL_ID - GUILD_ID])
        db.execute(
            """INSERT INTO jobs (server_id, kind, subject, due_at)
               SELECT server_id, 'daily post', 0, 0 FROM servers"""
        )


def cards(server):
    channels = (server.posted(CHANNEL_ID + index) for index in range(SERVERS))
    return [sum("Recap of" in message for message in messages) for messages in channels]


async def measure():
    async with running(prepare, guilds=SERVERS, requests_a_second=LIMIT) as (server, bot, _):
        await bot.wait_for("Connected as")
        began, waits = monotonic(), []
        for user_id in itertools.count(1):
            sent = monotonic()
            await server.slash("daily", by=user_id, guild=user_id)
            await server.say("!ladder cold warm", by=user_id)
            waits.append(monotonic() - sent)
            await asyncio.sleep(0.5)
            if len(server.messages) >= SERVERS or monotonic() - began > 3 * SERVERS / LIMIT:
                break
        seconds = server.seen("POST channels/.*")[-1].at - began
        agree("one post each", cards(server), [1] * SERVERS)
        refused = sum(request.status == 429 for request in server.requests)
    ratio = seconds / (SERVERS / LIMIT)
    show(f"{ratio:.2f}x the floor ({seconds:.0f} s), with {refused} answers of 429", ratio <= 1.5)
    text = f"meanwhile /daily and then !ladder, {len(waits)} times: p99 {p99(waits) * 1000:.0f} ms"
    show(text, max(waits) < 3 and not server.violations)


def main():
    asyncio.run(measure())
