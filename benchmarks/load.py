"""100 interactions a second for two minutes, with 1M results stored; then up to saturation.

Visitors arrive at random, whether or not the bot keeps up. Each does one of the things below.
A few servers have a race or a relay going all the while.
"""

import asyncio
import itertools
import re
from functools import partial
from random import Random
from statistics import fmean, median
from time import monotonic

from benchmarks.cpu import fresh_pairs, routes_on
from benchmarks.support.racers import gather_racers
from benchmarks.support.report import p99, show
from benchmarks.support.rig import (
    cpu_seconds,
    fill,
    first_player,
    megabytes,
    peak_megabytes,
    running,
)
from benchmarks.support.web_players import web_settings
from bot import find_shortest_ladder
from tests.hosting.loopback_discord import AUTOCOMPLETE, DEADLINE

SERVERS, PLAYERS_EACH, DAYS = 100, 250, 40
RATE, SECONDS, WARM_UP = 100, 120, 30
STEP, SECONDS_A_STEP = 50, 20
THINKING, CHAT_PER_VISIT = 0.3, 2
RACES, RACERS, RELAYS, SECONDS_A_TURN = 4, 10, 5, 3


class Crowd:
    def __init__(self, server, servers=SERVERS):
        self.server, self.servers, self.rng = server, servers, Random(1)
        self.waits, self.routes, self.visits = [], {}, set()
        self.pairs = itertools.cycle(fresh_pairs(self.rng, 2000))
        self.people = ((n % servers, n // servers) for n in itertools.count())
        self.asked = 0

    async def ask(self, exchange):
        """Notes the wait for the whole answer, which is never less than for the first."""
        self.asked += 1
        answer = await exchange
        self.waits.append(monotonic() - exchange.sent_at)
        await asyncio.sleep(self.rng.expovariate(1 / THINKING))
        return answer

    async def play(self, who):
        server, ask = self.server, self.ask
        board = await ask(server.slash("daily", **who))
        if self.rng.random() < 0.25:
            board = await ask(server.press(board, "Hint", **who))
        if self.rng.random() < 0.05:
            question = await ask(server.press(board, "Give up", **who))
            await ask(server.press(question, "Yes, give up", **who))
            return
        for word in next(self.routes[who["guild"]])[1:]:
            for typed in ["zzzz"] * (self.rng.random() < 0.15) + [word]:
                box = await ask(server.press(board, "Guess", **who))
                board = await ask(server.submit(box, typed, on=board, **who))
        assert "Solved in" in board, board
        if self.rng.random() < 0.5:
            await ask(server.press(board, "Leaderboard", **who))

    async def solve(self, who):
        start, end, _ = next(self.pairs)
        for typed in (start[:1], start[:2], start):
            hint = self.server.slash(
                "ladder", kind=AUTOCOMPLETE, focused="start", start=typed, **who
            )
            await self.ask(hint)
        await self.ask(self.server.slash("ladder", start=start, end=end, **who))

    async def look(self, who):
        await self.ask(self.server.slash(self.rng.choice(["leaderboard", "stats"]), **who))

    async def run(self, rate, seconds):
        """Returns the interactions a second that there really were."""
        began, asked = monotonic(), self.asked
        due = began
        while (due := due + self.rng.expovariate(rate / self.each_visit)) < began + seconds:
            await asyncio.sleep(due - monotonic())
            guild, number = next(self.people)
            visit = self.rng.choices([self.play, self.solve, self.look], [60, 20, 20])[0]
            task = asyncio.create_task(visit({"by": first_player(guild) + number, "guild": guild}))
            for _ in range(CHAT_PER_VISIT):
                self.server.chat("Just talking, which the bot must read and pass over.")
            self.visits.add(task)
            task.add_done_callback(self.ended)
        return (self.asked - asked) / seconds

    def ended(self, task):
        self.visits.discard(task)
        if not task.cancelled() and task.exception():
            self.server.violations.append(repr(task.exception()))

    async def learn_the_puzzles(self):
        steps = []
        for guild in range(self.servers):
            routes = routes_on(await self.server.slash("daily", by=guild + 1, guild=guild), 10)
            self.routes[guild] = routes
            steps += [len(next(routes)) - 1 for _ in range(10)]
        self.each_visit = 0.6 * (1.825 + 0.95 * 2.3 * fmean(steps)) + 0.2 * 4 + 0.2


async def race(server, guild, moves):
    card, racers = await gather_racers(server, guild, moves, RACERS, rounds=10, seconds=30)
    await racers[0].press(card, "Start")
    await asyncio.gather(*(racer.play() for racer in racers))


async def relay(server, guild, turns):
    channel = server.channel_option(guild)
    await server.slash("settings relay", channel=channel, by=first_player(guild), guild=guild)
    for user_id in itertools.count(first_player(guild)):
        await asyncio.sleep(SECONDS_A_TURN)
        who = {"by": user_id, "guild": guild}
        pair = re.search(r"(\w+) → (\w+)", await server.slash("relay", **who)).groups()
        turns.append(await server.slash("relay", word=find_shortest_ladder(*pair)[1], **who))


async def measure():
    prepare = partial(fill, sizes=[PLAYERS_EACH] * SERVERS, days=DAYS, with_games=True)
    async with running(prepare, guilds=SERVERS, **web_settings()) as (server, bot, _):
        await bot.wait_for("Connected as")
        crowd = Crowd(server)
        await crowd.learn_the_puzzles()
        moves, turns = [], []
        games = [asyncio.create_task(race(server, guild, moves)) for guild in range(RACES)]
        games += [asyncio.create_task(relay(server, RACES + n, turns)) for n in range(RELAYS)]
        await crowd.run(RATE, WARM_UP)
        crowd.waits, rates, memory, cpu = [], [], [megabytes(bot)], cpu_seconds(bot)
        for _ in range(4):
            rates.append(await crowd.run(RATE * 1.08, SECONDS / 4))
            memory.append(megabytes(bot))
        load = (cpu_seconds(bot) - cpu) / SECONDS
        await asyncio.gather(*crowd.visits, return_exceptions=True)  # Lost ones time out.
        is_going = all(game.cancel() for game in games)
        show(f"beside them, {len(moves):,} racers' moves and {len(turns):,} relay turns", is_going)
        waits = crowd.waits
        missed = len(server.violations) + sum(wait > DEADLINE for wait in waits)
        times = f"median {median(waits) * 1000:.0f} ms, p99 {p99(waits) * 1000:.0f} ms"
        text = f"{fmean(rates):.0f} a second: {missed} of {len(waits):,} missed, {times}"
        show(f"{text}, CPU {load:.0%}", fmean(rates) >= RATE and not missed and p99(waits) < 0.25)
        readings = ", ".join(f"{each:.1f}" for each in memory)
        show(f"memory every 30 s: {readings} MB", memory[-1] <= 1.01 * memory[0])
        show(f"peak memory: {peak_megabytes(bot):.0f} MB", peak_megabytes(bot) <= 160)

        for rate in itertools.count(RATE + STEP, STEP):
            cpu, crowd.waits = cpu_seconds(bot), (waits := [])
            reached = await crowd.run(rate, SECONDS_A_STEP)
            load = (cpu_seconds(bot) - cpu) / SECONDS_A_STEP
            show(f"{reached:.0f} a second: p99 {p99(waits) * 1000:,.0f} ms, CPU {load:.0%}")
            if p99(waits) > 1 or server.violations:
                break
        for visit in crowd.visits:
            visit.cancel()


def main():
    asyncio.run(measure())
