"""CPU time for each request, against the last release running beside it. It needs git's history."""

import asyncio
import itertools
import subprocess
from collections import defaultdict
from operator import itemgetter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks import cpu
from benchmarks.cpu import fresh_pairs, milliseconds_each, moves, routes_on, with_cpu
from benchmarks.support.report import agree, show
from benchmarks.support.rig import ROOT, running

RELEASE, ITS_PROGRAM = "f02d9f3", "tests/process/child.py"


def unpack_release(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)


def routes_known_to(release, board):
    """The word list has grown since the release, which would refuse the new words."""
    known = {*(release / "wordlists/english/04.txt").read_text("utf-8").split()}
    return filter(known.issuperset, routes_on(board))


async def ladders(server, user_ids, pairs):
    """The release lacks some of today's words, so a few pairs take it more steps, or have none."""
    as_expected = 0
    for start, end, steps in pairs:
        answer = await server.slash("ladder", by=next(user_ids), start=start, end=end)
        as_expected += f"· {steps} step" in answer
    agree("nine ladders in ten", as_expected >= 0.9 * len(pairs), True)
    return len(pairs)


async def measure(release):
    """The two take turns, so that a change in the machine's speed falls on both."""
    user_ids, rng, rounds = itertools.count(10_000), Random(1), defaultdict(list)
    async with (
        running(program=str(release / ITS_PROGRAM), root=release) as (old_server, old, _),
        running() as (new_server, new, _),
    ):
        await asyncio.gather(old.wait_for("Connected as"), new.wait_for("Connected as"))
        sides = {"release": (old_server, old), "now": (new_server, new)}
        boards = {side: await server.slash("daily") for side, (server, _) in sides.items()}
        routes = {side: routes_known_to(release, board) for side, board in boards.items()}
        puzzles = [itemgetter(0, -1)(next(each)) for each in routes.values()]
        for _round in range(cpu.ROUNDS + 1):
            pairs = fresh_pairs(rng, cpu.EACH_ROUND, *puzzles)
            for side, (server, process) in sides.items():
                work = ladders(server, user_ids, pairs)
                rounds["/ladder", side].append(await with_cpu(process, work))
                work = moves(server, user_ids, routes[side])
                rounds["a move by /guess", side].append(await with_cpu(process, work))
    return {key: milliseconds_each(spent[1:]) for key, spent in rounds.items()}


def main():
    with TemporaryDirectory() as folder:
        unpack_release(folder)
        each = asyncio.run(measure(Path(folder)))
    for name in ("/ladder", "a move by /guess"):
        old, new = each[name, "release"], each[name, "now"]
        show(f"{name}: {new / old:.2f}x ({new:.2f} ms; the release {old:.2f})", new <= old)
