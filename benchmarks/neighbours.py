"""A quiet server's answers, while other servers do all the costly things at once."""

import asyncio
import itertools
import string
from collections import defaultdict
from random import Random
from statistics import median
from time import monotonic

import psutil

from benchmarks.load import Crowd
from benchmarks.support.hoarders import Hoarders
from benchmarks.support.report import p99, show
from benchmarks.support.rig import fill, peak_megabytes, running
from benchmarks.support.web_players import web_settings
from tests.hosting.launcher import sql, until
from tests.hosting.loopback_discord import DEADLINE
from tests.hosting.payloads import GUILD_ID

SECONDS, QUIET_RATE, PLAYERS, DAYS = 90, 20, 50_000, 20
QUIET, SEARCHING, DENSE, HUGE, OTHER_HUGE, RULING, LARGE, MAPPING, HANGING = range(9)
HOARDING, DEPARTED = 9, 10
COSTLY = {"start": "arbour", "end": "jungle", "edits": True, "via": "acaudal", "avoid": "harbour"}


def prepare(folder):
    sizes = [PLAYERS if index in (LARGE, DEPARTED) else 20 for index in range(DEPARTED + 1)]
    fill(folder, sizes, DAYS, with_games=True)


def dense_words(count, length, letters, seed):
    numbers = Random(seed).sample(range(len(letters) ** length), count)
    places = [len(letters) ** place for place in range(length)]
    return ["".join(letters[n // place % len(letters)] for place in places) for n in numbers]


class Noise:
    """What each noisy server does, over and over."""

    def __init__(self, server):
        self.server, self.rng = server, Random(1)
        self.user_ids = itertools.count(1)
        self.waits = defaultdict(list)
        self.lists = {
            DENSE: dense_words(45_000, 4, string.ascii_lowercase[:16], 1),
            HUGE: dense_words(500_000, 5, string.ascii_lowercase[:24], 2),
            OTHER_HUGE: dense_words(500_000, 5, string.ascii_lowercase[:24], 3),
        }
        self.files = {
            guild: server.file_option(f"{guild}.txt", "\n".join(words).encode())
            for guild, words in self.lists.items()
        }

    async def hear(self, exchange):
        answer = await asyncio.wait_for(exchange.answers.get(), 3 * SECONDS)
        self.waits["busy" if "I am busy" in answer else "answered"].append(
            monotonic() - exchange.sent_at
        )
        return answer

    def ask(self, guild, command, **options):
        return self.hear(self.server.slash(command, by=next(self.user_ids), guild=guild, **options))

    async def upload(self, guild):
        user_id, file = next(self.user_ids), self.files[guild]
        exchange = self.server.slash("words upload", by=user_id, guild=guild, file=file)
        if "here is a copy" in (answer := await self.hear(exchange)):
            answer = await exchange
        assert "Saved" in answer or (guild == DENSE and "I am busy" in answer), answer

    async def search(self):
        await asyncio.gather(*(self.ask(SEARCHING, "ladder", **COSTLY) for _ in range(30)))

    async def use_list(self, guild):
        pairs = [self.rng.sample(self.lists[guild], 2) for _ in range(5)]
        questions = [self.ask(guild, "ladder", start=start, end=end) for start, end in pairs]
        await asyncio.gather(*questions, self.ask(guild, "practice", length=4))

    async def upload_and_use(self):
        await self.upload(DENSE)
        await self.use_list(DENSE)

    async def rule(self):
        word = self.rng.choice(["wold", "wald", "cord", "ward", "bold", "fold", "mold", "sold"])
        await self.ask(RULING, self.rng.choice(["words block", "words allow"]), word=word)
        await self.ask(RULING, "practice", length=4)

    async def moderate(self):
        await self.ask(LARGE, "scores excuse", number=self.rng.randint(1, DAYS))
        await self.ask(LARGE, "scores export")

    async def draw_maps(self):
        answer = await self.ask(MAPPING, "ladder", start="black", end="white")
        presses = (
            self.server.press(answer, "Map", by=next(self.user_ids), guild=MAPPING)
            for _ in range(10)
        )
        await asyncio.gather(*map(self.hear, presses))

    async def hang(self):
        await self.ask(HANGING, "words upload", file=self.server.file_option("hangs.txt", b"cat"))

    async def make(self, hoarders):
        async def repeat(act, *arguments):
            while monotonic() < deadline:
                await act(*arguments)
                await asyncio.sleep(0.5)

        deadline = monotonic() + SECONDS
        acts = [
            self.search,
            self.upload_and_use,
            self.rule,
            self.moderate,
            self.draw_maps,
            self.hang,
            hoarders.hunt,
            hoarders.practise,
            hoarders.export,
            hoarders.finish_challenge,
            hoarders.load_the_page,
        ]
        lists = (repeat(self.use_list, guild) for guild in (HUGE, OTHER_HUGE))
        await asyncio.gather(*map(repeat, acts), *lists, hoarders.erase())


def scores_of(folder, server_id):
    counts = (
        f"SELECT COUNT(*) FROM {table} WHERE server_id = ?" for table in ("results", "totals")
    )
    return sum(sql(folder, count, server_id)[0][0] for count in counts)


async def measure():
    web = web_settings()
    async with running(prepare, guilds=DEPARTED, **web) as (server, bot, folder):
        await bot.wait_for("Connected as")
        noise, quiet = Noise(server), Crowd(server, servers=1)
        await quiet.learn_the_puzzles()
        for guild in (HUGE, OTHER_HUGE):
            await noise.upload(guild)
        hoarders = Hoarders(server, folder, HOARDING, noise.hear, web["WORDLADDER_WEB_PORT"])
        await hoarders.pile_up()

        departed = GUILD_ID + DEPARTED
        sql(folder, "UPDATE servers SET left_at = 1 WHERE server_id = ?", departed)
        await until(lambda: sql(folder, "SELECT * FROM jobs WHERE server_id = ?", departed), 90)
        rows_before = scores_of(folder, departed)
        await asyncio.gather(noise.make(hoarders), quiet.run(QUIET_RATE, SECONDS))
        await asyncio.gather(*quiet.visits, return_exceptions=True)
        children = psutil.Process(bot.pid).children()
        in_workers = sum(child.memory_info().rss for child in children) / 2**20
        memory = (
            f"memory: {peak_megabytes(bot):.0f} MB at the peak, and {in_workers:.0f} MB in workers"
        )
        deleted = rows_before - scores_of(folder, departed)

    waits, missed = (
        quiet.waits,
        len(server.violations) + sum(wait > DEADLINE for wait in quiet.waits),
    )
    times = f"median {median(waits) * 1000:.0f} ms, p99 {p99(waits) * 1000:.0f} ms"
    show(
        f"the quiet server: {missed} of {len(waits):,} missed, {times}",
        not missed and p99(waits) < 0.25,
    )
    for outcome, heard in noise.waits.items():
        times = f"median {median(heard):.2f} s, worst {max(heard):.1f} s"
        show(f"the noisy ones, {outcome}: {len(heard):,}, {times}")
    show(f"deleted meanwhile: {deleted:,} of a departed server's {rows_before:,} rows of scores")
    show(memory)


def main():
    asyncio.run(measure())
