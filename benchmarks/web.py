"""Moves on the web board, with 2,000 sockets open in 100 servers.

Each player moves at random moments, at one rate after another, until the p99 is over 100 ms.
Whole games are then played far faster than the bot can answer, while chat is used too.
"""

import asyncio
import gc
import itertools
import resource
from random import Random
from statistics import median
from time import monotonic

import uvloop

from benchmarks.cpu import routes_on
from benchmarks.support.report import agree, p99, show
from benchmarks.support.rig import cpu_seconds, peak_megabytes, running
from benchmarks.support.web_players import Attempts, WebPlayer, browser_for, sign_in, web_settings
from bot.features.play.rules.moves import MAX_STEPS
from tests.features.webboard.rig import wander
from tests.hosting.launcher import sql

SOCKETS, SERVERS, SIGNED_IN = 2000, 100, 30_000
RATES, SECONDS = range(200, 1400, 200), 15
OPENED_AT_ONCE = 20
TOO_FAST, SECONDS_BETWEEN_COMMANDS = 1200, 0.1


class Crowd:
    """`routes` has the ladders to climb in each server. A new player replaces each finisher."""

    def __init__(self, http, routes):
        self.http, self.routes, self.rng = http, routes, Random(1)
        self.user_ids, self.seats = itertools.count(1), []
        self.moves, self.attempts = 0, Attempts()

    async def arrive(self):
        user_id = next(self.user_ids)
        player = await WebPlayer(self.http, user_id, self.attempts).open()
        return player, next(self.routes[user_id % SERVERS])

    async def fill_the_seats(self):
        while len(self.seats) < SOCKETS:
            self.seats += await asyncio.gather(*(self.arrive() for _ in range(OPENED_AT_ONCE)))

    async def play(self, rate):
        """Returns each wait, which begins when the move was due, even if it was sent late."""
        waits, began = [], monotonic()
        self.attempts.answered, self.attempts.refused = [], []

        async def keep_moving(seat):
            due = began
            while (due := due + self.rng.expovariate(rate / SOCKETS)) < began + SECONDS:
                if monotonic() > began + SECONDS:  # This seat has fallen behind.
                    break
                await asyncio.sleep(due - monotonic())
                player, route = self.seats[seat]
                await player.move(route[len(player.view["ladder"])])
                waits.append(monotonic() - due)
                self.moves += 1
                if player.view["ladder"] == route:
                    await player.see_the_map()
                    await player.close()
                    self.seats[seat] = await self.arrive()

        await asyncio.gather(*map(keep_moving, range(SOCKETS)))
        return waits


def long_climbs(board):
    start, *_, end = next(routes_on(board, 1))
    return itertools.repeat(wander(start, MAX_STEPS, avoiding=[end]))


def whole_games(board):
    return routes_on(board, 10)


def times(seconds):
    return f"median {median(seconds) * 1000:.0f} ms, p99 {p99(seconds) * 1000:,.0f} ms"


async def overload(crowd, server):
    playing, in_chat, began = asyncio.create_task(crowd.play(TOO_FAST)), [], monotonic()
    moves_before = crowd.moves
    while monotonic() < began + SECONDS:
        asked = monotonic()
        await server.slash("daily", by=2 * 10**6 + len(in_chat))
        in_chat.append(monotonic() - asked)
        await asyncio.sleep(SECONDS_BETWEEN_COMMANDS)
    rate, attempts = (crowd.moves - moves_before) / (monotonic() - began), crowd.attempts
    await playing
    show(f"asked for {TOO_FAST:,} moves a second, it made {rate:,.0f}")
    show(f"  {len(attempts.answered):,} requests answered: {times(attempts.answered)}")
    if attempts.refused:
        show(f"  {len(attempts.refused):,} refused, and sent again: {times(attempts.refused)}")
    show(f"  meanwhile, {len(in_chat)} of /daily in chat: {times(in_chat)}")


async def measure(label, routes_from, target, is_overloaded=False):
    settings = web_settings()
    async with running(guilds=SERVERS, **settings) as (server, bot, folder):
        await bot.wait_for("Connected as")
        boards = [await server.slash("daily", by=10**6 + n, guild=n) for n in range(SERVERS)]
        sign_in(folder, range(1, SIGNED_IN), SERVERS)
        async with browser_for(settings) as http:
            crowd, best = Crowd(http, [*map(routes_from, boards)]), 0
            await crowd.fill_the_seats()
            gc.disable()  # This process's own collections would count as the bot's delay.
            for rate in RATES:
                cpu, began = cpu_seconds(bot), monotonic()
                waits = await crowd.play(rate)
                load = (cpu_seconds(bot) - cpu) / (monotonic() - began)
                made = len(waits) / SECONDS
                show(f"{label}, {made:,.0f} a second: {times(waits)}, CPU {load:.0%}")
                if p99(waits) > 0.1:
                    break
                best = rate
            if is_overloaded:
                await overload(crowd, server)
            gc.enable()
            agree("open sockets", sum(not each.socket.closed for each, _ in crowd.seats), SOCKETS)
            await asyncio.gather(*(player.close() for player, _route in crowd.seats))
        agree("the moves stored", sql(folder, "SELECT COUNT(*) FROM moves"), [(crowd.moves,)])
        text = f"{label}: {best:,} a second hold, in {peak_megabytes(bot):.0f} MB at the peak"
        show(text, best >= target)


def main():
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    uvloop.run(measure("moves alone", long_climbs, target=1000))
    uvloop.run(measure("whole games", whole_games, target=400, is_overloaded=True))
