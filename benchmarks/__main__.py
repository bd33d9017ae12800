import argparse
import compileall
import os
import platform
import sqlite3
from importlib import import_module
from pathlib import Path

import bot

NAMES = [
    "solver",
    "index",
    "startup",
    "daily",
    "series",
    "cpu",
    "web",
    "taps",
    "databases",
    "leaderboard",
    "load",
    "posts",
    "races",
    "neighbours",
    "large",
]


def processor():
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    models = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    return next(models, platform.processor())


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(NAMES)}")
    names = parser.parse_args().names or NAMES
    if unknown := [name for name in names if name not in NAMES]:
        parser.error(f"there is no benchmark called {unknown[0]}")
    compileall.compile_dir(Path(bot.__file__).parent, quiet=1)  # As pip has, for the peers.
    versions = f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}"
    print(f"{processor()}, {os.cpu_count()} cores, {versions}")
    for name in names:
        module = import_module(f"benchmarks.{name}")
        print(f"\n{module.__doc__.splitlines()[0]}", flush=True)
        module.main()


main()
