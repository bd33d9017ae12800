"""The solver against its peers: median time for a fresh pair of connected words.

All get the same graph, ready built. The peers that number their nodes get numbers, and their
answers are not turned back into words.
"""

from collections import defaultdict, deque
from itertools import pairwise
from random import Random
from statistics import median

import igraph
import networkit
import networkx
import rustworkx

from benchmarks.support.report import agree, p99, show, timed
from bot import WordIndex
from bot.cli.graph import exported_links
from bot.sources.languages import english

PAIRS, BATCH = 500, 50


class Peers:
    def __init__(self, links):
        self.links = links
        self.numbers = {word: number for number, word in enumerate(links)}
        self.networkx = networkx.Graph(links)
        edges = [(self.numbers[a], self.numbers[b]) for a, b in self.networkx.edges]
        self.igraph = igraph.Graph(len(links), edges)
        self.rustworkx = rustworkx.PyGraph()
        self.rustworkx.add_nodes_from(links)
        self.rustworkx.add_edges_from_no_data(edges)
        self.networkit = networkit.Graph(len(links))
        for edge in edges:
            self.networkit.addEdge(*edge)

    def all_by_networkit(self, start, end):
        search = networkit.distance.BFS(self.networkit, start, True, False, end)
        search.run()
        return search.getPaths(end)

    def one_by_networkit(self, start, end):
        # A new one each time, because version 11.3 hangs if one is used again.
        search = networkit.distance.BidirectionalBFS(self.networkit, start, end)
        search.run()
        return [start, *search.getPath(), end]

    def one_by_naive_search(self, start, end):
        queue, seen = deque([[start]]), {start}
        while (ladder := queue.popleft())[-1] != end:
            fresh = [word for word in self.links[ladder[-1]] if word not in seen]
            seen.update(fresh)
            queue.extend([*ladder, word] for word in fresh)
        return ladder


def race(runners, pairs, peers, summary):
    """Each runs a batch in turn, so that a slow moment of the machine falls on all alike."""
    times, answers = defaultdict(list), defaultdict(list)
    for first in range(0, len(pairs), BATCH):
        for name, (run, takes_numbers) in runners.items():
            for pair in pairs[first : first + BATCH]:
                answer, seconds = timed(
                    run, *(map(peers.numbers.get, pair) if takes_numbers else pair)
                )
                times[name].append(seconds * 1e6)
                answers[pair].append(summary(answer))
    for pair, summaries in answers.items():
        agree(pair, *summaries)
    return times.pop("ours"), {name: median(each) for name, each in times.items()}


def steps_and_count(answer):
    return (
        (answer.steps, answer.count)
        if hasattr(answer, "best")
        else (len(answer[0]) - 1, len(answer))
    )


def listed(medians):
    return ", ".join(f"{name} {each:,.0f}" for name, each in medians.items())


def bench_solve(length, index, peers, pairs):
    runners = {
        "ours": (index.solve, False),
        "networkx": (lambda a, b: [*networkx.all_shortest_paths(peers.networkx, a, b)], False),
        "igraph": (peers.igraph.get_all_shortest_paths, True),
        "rustworkx": (lambda a, b: rustworkx.all_shortest_paths(peers.rustworkx, a, b), True),
        "networkit": (peers.all_by_networkit, True),
    }
    ours, others = race(runners, pairs, peers, steps_and_count)
    for pair in pairs[::10]:
        ladders = networkx.all_shortest_paths(peers.networkx, *pair)
        best = min(ladders, key=lambda ladder: (sum(map(english().cost, ladder)), ladder))
        agree(pair, index.solve(*pair).best, best)
    ratio = min(others.values()) / median(ours)
    figures = f"{median(ours):.0f} µs, p99 {p99(ours):,.0f}; {listed(others)}"
    show(f"solve, {length} letters: {ratio:.1f}x ({figures})")


def bench_shortest(length, index, peers, pairs):
    runners = {
        "ours": (index.shortest, False),
        "networkx": (
            lambda a, b: networkx.bidirectional_shortest_path(peers.networkx, a, b),
            False,
        ),
        "networkit": (peers.one_by_networkit, True),
        "naive": (peers.one_by_naive_search, False),
    }
    ours, others = race(runners, pairs, peers, len)
    for start, end in pairs:
        ladder = index.shortest(start, end)
        is_ladder = all(after in peers.links[before] for before, after in pairwise(ladder))
        agree(ladder, (ladder[0], ladder[-1], is_ladder), (start, end, True))
    ratio = others["networkx"] / median(ours)
    figures = f"{median(ours):.0f} µs; {listed(others)}"
    show(f"shortest, {length} letters: {ratio:.2f}x ({figures})", ratio >= 1.4)


def main():
    networkit.setNumberOfThreads(1)
    index, rng = WordIndex.english(), Random(1)
    for length in range(3, 7):
        peers = Peers(exported_links(english(), length))
        connected = sorted(max(networkx.connected_components(peers.networkx), key=len))
        pairs = list(dict.fromkeys(tuple(rng.sample(connected, 2)) for _ in range(2 * PAIRS)))
        bench_solve(length, index, peers, pairs[:PAIRS])
        bench_shortest(length, index, peers, pairs[PAIRS:])
