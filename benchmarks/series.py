"""A year of one server's dailies, from `wordladder puzzle --series`, for each of several seeds."""

import json
import subprocess
import sys
from collections import Counter
from random import Random

from benchmarks.support.report import show
from bot.engine.puzzles.pool import DAILY_PARS, PuzzlePool
from bot.sources.languages import CODES, built_in, english

SEEDS, DAYS, RECENT = range(1, 6), 365, 30
WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"]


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


LABELS = [
    "days with an end from the last 30 days",
    "days with a run of three words from the last 30 days",
    "% with no detour",
    "% of days that use the commonest word",
]
TARGETS = {3: [None] * 4, 4: [0, 0, 15, 4], 5: [0, None, None, 8]}


def main():
    for length in DAILY_PARS:
        years = [year(length, seed) for seed in SEEDS]
        by_seed = [figures([each["ladder"] for each in puzzles]) for puzzles in years]
        for label, values, most in zip(
            LABELS, zip(*by_seed, strict=True), TARGETS[length], strict=True
        ):
            is_met = None if most is None else max(values) <= most
            show(f"{length} letters, {label}: {min(values)} to {max(values)}", is_met)
        usual = []
        for day, name in enumerate(WEEKDAYS):
            ratings = Counter(each["difficulty"] for puzzles in years for each in puzzles[day::7])
            [(rating, count)] = ratings.most_common(1)
            usual.append(f"{name} {count / ratings.total():.0%} {rating}")
        show(f"{length} letters: {', '.join(usual)}")
    for length, least in [(5, 3650), (6, None)]:
        pool = PuzzlePool(english(), length, Random())
        pairs = sum(len(pool.by_par[par]) for par in pool.daily_pars)
        show(f"{length} letters: {pairs:,} fair pairs at a daily's pars", least and pairs >= least)
    for code in CODES[1:]:
        pool = PuzzlePool(built_in(code), 4, Random())
        pairs = sum(len(pool.by_par[par]) for par in pool.daily_pars)
        show(f"{code}: {pairs:,} fair pairs of 4 letters at a daily's pars", pairs >= 3650)
        by_seed = [figures([each["ladder"] for each in year(4, seed, code)]) for seed in SEEDS]
        for label, values, most in zip(LABELS, zip(*by_seed, strict=True), TARGETS[4], strict=True):
            show(f"{code}, {label}: {min(values)} to {max(values)}", max(values) <= most)
