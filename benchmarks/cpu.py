"""CPU time of the real process for each request, against a bare discord.py bot."""

import asyncio
import itertools
import re
from operator import itemgetter
from pathlib import Path
from random import Random

import psutil

from benchmarks.report import agree, show
from benchmarks.rig import cpu_seconds, peak_megabytes, running
from bot import WordIndex
from bot.engine.puzzles.fairness import familiar_words
from bot.engine.query import Query
from bot.engine.spoilers import touches
from bot.wordfiles.languages import english

CONSTANT = "cold → cord → card → ward → warm"  # What the bare bot answers.
BARE_BOT = Path(__file__).with_name("bare_bot.py")
ROUNDS, EACH_ROUND = 30, 150


async def ladders(server, user_ids, pairs):
    for start, end, steps in pairs:
        answer = await server.slash("ladder", by=next(user_ids), start=start, end=end)
        agree((start, end), f"· {steps} step" in answer or answer == CONSTANT, True)
    return len(pairs)


async def moves(server, user_ids, routes):
    """Whole games, a word at a time, so that each has its share of the start and the finish."""
    count = 0
    while count < EACH_ROUND:
        user_id, ladder = next(user_ids), next(routes)
        for word in ladder[1:]:
            board = await server.slash("guess", by=user_id, words=word)
            agree("the picture", len(board.payload["pictures"]), 1)
        agree(ladder, f"Solved in {len(ladder) - 1} steps" in board, True)
        count += len(ladder) - 1
    return count


def routes_on(board, count=100):
    """Different ladders, at par and over it."""
    ends = re.search(r"(\w+) → (\w+)", board).groups()
    return itertools.cycle(itertools.islice(WordIndex.english().solve(*ends).longer(), count))


def fresh_pairs(rng, count, puzzle=("", "")):
    """Each with its steps. None would be held back as a spoiler of `puzzle`."""
    index, pairs = WordIndex.english(), []
    words = {length: sorted(familiar_words(english(), length)) for length in range(3, 7)}
    while len(pairs) < count:
        pair = rng.sample(words[rng.choice([3, 4, 4, 4, 5, 6])], 2)
        if (ladder := index.shortest(*pair)) and not touches(Query(*pair), *puzzle):
            pairs.append((*pair, len(ladder) - 1))
    return pairs


async def measure():
    user_ids, rng = itertools.count(10_000), Random(1)
    spent = {name: [0, 0] for name in ("bare", "tuned bare", "ladder", "move")}
    async with (
        running(program=BARE_BOT) as (bare_server, bare, _),
        running(program=BARE_BOT, TUNED="1") as (tuned_server, tuned, _),
        running() as (server, bot, _),
    ):
        await bot.wait_for("Connected as")
        routes = routes_on(await server.slash("daily"))
        puzzle = itemgetter(0, -1)(next(routes))
        for round_number in range(ROUNDS + 1):
            pairs = fresh_pairs(rng, EACH_ROUND, puzzle)
            for name, process, work in [
                ("bare", bare, ladders(bare_server, user_ids, pairs)),
                ("tuned bare", tuned, ladders(tuned_server, user_ids, pairs)),
                ("ladder", bot, ladders(server, user_ids, pairs)),
                ("move", bot, moves(server, user_ids, routes)),
            ]:
                before, count = cpu_seconds(process), await work
                if round_number:  # The first warms both up.
                    spent[name][0] += cpu_seconds(process) - before
                    spent[name][1] += count
        for length in english().lengths:
            word = min(english().levels(length))
            await server.slash("ladder", by=next(user_ids), start=word, end="cold", edits=True)
            await server.slash("neighbors", by=next(user_ids), word=word)
        workers = psutil.Process(bot.pid).children()
        peak = peak_megabytes(bot), sum(map(peak_megabytes, workers))
    return {name: 1000 * seconds / count for name, (seconds, count) in spent.items()}, peak


def main():
    each, (peak, in_workers) = asyncio.run(measure())
    for name, label, most in [("ladder", "/ladder", 2), ("move", "a move by /guess", 6)]:
        ratio = each[name] / each["bare"]
        show(f"{label}: {ratio:.2f}x ({each[name]:.2f} ms; bare {each['bare']:.2f})", ratio <= most)
        tuned = each["tuned bare"]
        show(f"  against one on uvloop and orjson: {each[name] / tuned:.2f}x (bare {tuned:.2f})")
    show(f"peak memory, after using every length and `edits`: {peak:.1f} MB", peak <= 150)
    show(f"  and in the workers that did the costly part: {in_workers:.1f} MB")
