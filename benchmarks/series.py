"""A year of one server's dailies, from `wordladder puzzle --series`, for each of several seeds."""

import json
import subprocess
import sys
from collections import Counter
from random import Random

from benchmarks.support.report import show
from bot.engine.puzzles.difficulty import GRADES
from bot.engine.puzzles.pool import DAILY_PARS, PuzzlePool
from bot.library import WordIndex
from bot.sources.languages import CODES, built_in

SEEDS, DAYS, RECENT = range(1, 6), 365, 30


def year(length, seed, language="en"):
    options = ["--series", "--json", f"--count={DAYS}", f"--length={length}", f"--seed={seed}"]
    options.append(f"--language={language}")
    return json.loads(subprocess.check_output([sys.executable, "-m", "bot", "puzzle", *options]))


def ends(ladder):
    return {ladder[0], ladder[-1]}


def runs(ladder):
    forwards = set(zip(ladder, ladder[1:], ladder[2:], strict=False))
    return forwards | {run[::-1] for run in forwards}


def days_that_repeat(parts_of, ladders):
    parts = [parts_of(ladder) for ladder in ladders]
    return sum(
        any(today & earlier for earlier in parts[max(0, day - RECENT) : day])
        for day, today in enumerate(parts)
    )


def figures(ladders):
    """Days with a recent end, days with a recent run, and two percentages."""
    straight = [
        sum(a != b for a, b in zip(ladder[0], ladder[-1], strict=True)) == len(ladder) - 1
        for ladder in ladders
    ]
    commonest = max(Counter(word for ladder in ladders for word in ladder).values())
    return (
        days_that_repeat(ends, ladders),
        days_that_repeat(runs, ladders),
        round(100 * sum(straight) / len(ladders), 1),
        round(100 * commonest / len(ladders), 1),
    )


def with_several_ways(ladders, language):
    """The percentage of days with two or more ladders at par in everyday words."""
    index = WordIndex.builtin(language)
    counts = [index.solve(ladder[0], ladder[-1], everyday=True).count for ladder in ladders]
    return round(100 * sum(count > 1 for count in counts) / len(counts), 1)


LABELS = [
    "days with an end from the last 30 days",
    "days with a run of three words from the last 30 days",
    "% with no detour",
    "% of days that use the commonest word",
]
TARGETS = {3: [None] * 4, 4: [0, 0, 15, 4], 5: [0, None, None, 8]}


def report(language, length):
    name = f"{language}, {length} letters"
    years = [year(length, seed, language) for seed in SEEDS]
    ladders = [[each["ladder"] for each in puzzles] for puzzles in years]
    by_label = zip(*map(figures, ladders), strict=True)
    for label, values, most in zip(LABELS, by_label, TARGETS[length], strict=True):
        is_met = None if most is None else max(values) <= most
        show(f"{name}, {label}: {min(values)} to {max(values)}", is_met)
    ways = [with_several_ways(each, language) for each in ladders]
    show(f"{name}, % with several everyday ladders: {min(ways)} to {max(ways)}", min(ways) > 90)
    themed = [sum("title" in each for each in puzzles) for puzzles in years]
    show(f"{name}, themed days: {min(themed)} to {max(themed)}")
    days = [each for puzzles in years for each in puzzles if "title" not in each]
    for par in sorted({each["par"] for each in days}):
        grades = Counter(each["difficulty"] for each in days if each["par"] == par)
        shares = (f"{grades[grade] / grades.total():.0%} {grade}" for grade in GRADES)
        show(f"{name}, par {par}: {', '.join(shares)}")


def count_pairs(language, length, least):
    pool = PuzzlePool(built_in(language), length, Random())
    pairs = sum(len(pool.by_par[par]) for par in pool.daily_pars)
    text = f"{language}, {length} letters: {pairs:,} fair pairs at a daily's pars"
    show(text, least and pairs >= least)


def main():
    for length in DAILY_PARS:
        report("en", length)
    count_pairs("en", 5, 3650)
    count_pairs("en", 6, None)
    for code in CODES[1:]:
        report(code, 4)
        count_pairs(code, 4, 3650)
