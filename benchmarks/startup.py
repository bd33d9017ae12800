"""The whole process of `wordladder solve cold warm`, against importing networkx."""

import subprocess
import sys
from pathlib import Path
from statistics import median

from benchmarks.support.report import agree, show, timed

RUNS = 30
OURS = [Path(sys.executable).with_name("wordladder"), "solve", "cold", "warm"]
THEIRS = [sys.executable, "-c", "import networkx"]


def main():
    agree("cold to warm", subprocess.check_output(OURS).split()[0], b"4")
    runs = [
        [timed(subprocess.check_output, each)[1] for each in (OURS, THEIRS)] for _ in range(RUNS)
    ]
    ours, theirs = (median(times) * 1000 for times in zip(*runs, strict=True))
    show(f"{ours / theirs:.2f}x its time ({ours:.0f} ms; {theirs:.0f} ms)", ours <= theirs)
