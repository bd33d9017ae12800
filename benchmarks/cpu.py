"""CPU time of the real process for each request, against a bare discord.py bot."""

import asyncio
import itertools
import re
from collections import defaultdict
from operator import itemgetter
from pathlib import Path
from random import Random

import psutil

from benchmarks.support.report import agree, show
from benchmarks.support.rig import cpu_seconds, peak_megabytes, running
from benchmarks.support.web_players import WebPlayer, browser_for, sign_in, web_settings
from bot import WordIndex
from bot.engine.puzzles.fairness import familiar_words
from bot.engine.query import Query
from bot.engine.spoilers import touches
from bot.sources.languages import english

CONSTANT = "cold → cord → card → ward → warm"  # What the bare bot answers.
BARE_BOT = Path(__file__).parent / "support" / "bare_bot.py"
ROUNDS, EACH_ROUND = 30, 150  # One more round comes first, to warm up.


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


async def constant_boards(server, user_ids):
    for _move in range(EACH_ROUND):
        board = await server.slash("guess", by=next(user_ids), words="cord")
        agree("the picture", len(board.payload["pictures"]), 1)
    return EACH_ROUND


async def web_moves(http, user_ids, routes, process):
    """The same games, each with its socket open. Returns the moves, and the CPU of those alone."""
    count = seconds = 0
    while count < EACH_ROUND:
        player, ladder = await WebPlayer(http, next(user_ids)).open(), next(routes)
        before = cpu_seconds(process)
        for word in ladder[1:]:
            await player.move(word)
        seconds += cpu_seconds(process) - before
        agree(ladder, player.view["finish"]["status"], "solved")
        await player.close()
        count += len(ladder) - 1
    return count, seconds


async def with_cpu(process, work):
    before, count = cpu_seconds(process), await work
    return count, cpu_seconds(process) - before


def routes_on(board, count=100):
    """Different ladders, at par and over it."""
    ends = re.search(r"(\w+) → (\w+)", board).groups()
    return itertools.cycle(itertools.islice(WordIndex.english().solve(*ends).longer(), count))


def fresh_pairs(rng, count, *puzzles):
    """Each with its steps. None would be held back as a spoiler of one of `puzzles`."""
    index, pairs = WordIndex.english(), []
    words = {length: sorted(familiar_words(english(), length)) for length in range(3, 7)}
    while len(pairs) < count:
        pair = rng.sample(words[rng.choice([3, 4, 4, 4, 5, 6])], 2)
        is_spoiler = any(touches(Query(*pair), *puzzle) for puzzle in puzzles)
        if (ladder := index.shortest(*pair)) and not is_spoiler:
            pairs.append((*pair, len(ladder) - 1))
    return pairs


async def use_every_length(server, user_ids):
    for length in english().lengths:
        word = min(english().levels(length))
        await server.slash("ladder", by=next(user_ids), start=word, end="cold", edits=True)
        await server.slash("neighbors", by=next(user_ids), word=word)


async def measure():
    user_ids, rng, settings = itertools.count(10_000), Random(1), web_settings()
    web_user_ids, rounds = range(1, EACH_ROUND * ROUNDS), defaultdict(list)
    async with (
        running(program=BARE_BOT) as (bare_server, bare, _),
        running(program=BARE_BOT, TUNED="1") as (tuned_server, tuned, _),
        running() as (server, bot, _),
        running(**settings) as (web_server, web_bot, web_folder),
        browser_for(settings) as http,
    ):
        await asyncio.gather(bot.wait_for("Connected as"), web_bot.wait_for("Connected as"))
        routes = routes_on(await server.slash("daily"))
        web_routes = routes_on(await web_server.slash("daily", by=next(user_ids)))
        sign_in(web_folder, web_user_ids)
        puzzle, visitors = itemgetter(0, -1)(next(routes)), iter(web_user_ids)
        for _round in range(ROUNDS + 1):
            pairs = fresh_pairs(rng, EACH_ROUND, puzzle)
            for name, work in [
                ("bare", with_cpu(bare, ladders(bare_server, user_ids, pairs))),
                ("tuned bare", with_cpu(tuned, ladders(tuned_server, user_ids, pairs))),
                ("bare board", with_cpu(bare, constant_boards(bare_server, user_ids))),
                ("/ladder", with_cpu(bot, ladders(server, user_ids, pairs))),
                ("a move by /guess", with_cpu(bot, moves(server, user_ids, routes))),
                ("a move on the web", web_moves(http, visitors, web_routes, web_bot)),
            ]:
                rounds[name].append(await work)
        await moves(web_server, user_ids, web_routes)
        await use_every_length(web_server, user_ids)
        workers = psutil.Process(web_bot.pid).children()
        peak = peak_megabytes(web_bot), sum(map(peak_megabytes, workers))
    return {name: milliseconds_each(spent[1:]) for name, spent in rounds.items()}, peak


def milliseconds_each(rounds):
    return 1000 * sum(seconds for _, seconds in rounds) / sum(count for count, _ in rounds)


def main():
    each, (peak, in_workers) = asyncio.run(measure())
    bare, tuned = each["bare"], each["tuned bare"]
    show(f"the bare bot: {bare:.2f} ms, and {tuned:.2f} on uvloop and orjson")
    show(f"  sending a constant board: {each['bare board'] / bare:.2f}x")
    for name, most in [("/ladder", None), ("a move by /guess", 6.5), ("a move on the web", None)]:
        ratio = each[name] / bare
        figures = f"{each[name]:.2f} ms; {each[name] / tuned:.2f}x the faster one"
        show(f"{name}: {ratio:.2f}x ({figures})", most and ratio <= most)
    show(f"peak memory, with the web board, every length and `edits`: {peak:.1f} MB", peak <= 160)
    show(f"  and in the workers that did the costly part: {in_workers:.1f} MB")
