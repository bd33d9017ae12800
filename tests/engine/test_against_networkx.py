"""Seeded random word lists, solved by the engine and by brute force in networkx."""

import random
from itertools import combinations, islice, product

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Hamming, Levenshtein

from bot import Solution, WordIndex
from bot.engine.lexicon import Lexicon
from bot.engine.links import link_by_change
from bot.engine.query import Query


def oracle(words, edits=False):
    graph = nx.Graph()
    graph.add_nodes_from(words)
    for a, b in combinations(words, 2):
        if (edits or len(a) == len(b)) and (Levenshtein if edits else Hamming).distance(a, b) == 1:
            graph.add_edge(a, b)
    return graph


def random_words(rng, alphabet, lengths, size):
    possible = ["".join(letters) for n in lengths for letters in product(alphabet, repeat=n)]
    return rng.sample(possible, size)


def ranked(ladders, levels):
    def rank(ladder):
        rarity = [levels[word] for word in ladder]
        return len(ladder), sum(level > 35 for level in rarity), sum(rarity), ladder

    return sorted(ladders, key=rank)


def with_levels(rng, words):
    levels = {word: rng.choice([10, 10, 20, 35, 50, 80]) for word in words}
    lengths = set(map(len, words))
    return levels, Lexicon(lambda n: {w: v for w, v in levels.items() if len(w) == n}, lengths)


@given(st.integers(1, 4).flatmap(lambda n: st.sets(st.text("añя語😀\0", min_size=n, max_size=n))))
def test_the_index_links_exactly_the_words_one_letter_apart(words):
    graph = oracle(words)
    assert link_by_change(words) == {word: tuple(sorted(graph[word])) for word in words}


@pytest.mark.parametrize("edits", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_distance_count_and_order_of_the_shortest_ladders(seed, edits):
    rng = random.Random(seed)
    words = random_words(rng, "abcñ", [3, 4, 5] if edits else [4], rng.randint(40, 160))
    levels, lexicon = with_levels(rng, words)
    whole = oracle(words, edits)
    for _ in range(25):
        start, end, *avoid = rng.sample(words, rng.randint(2, 8))
        everyday = rng.random() < 0.3
        rare = {word for word in words if everyday and levels[word] > 35} - {start, end}
        graph = nx.restricted_view(whole, {*avoid, *rare}, [])
        connected = nx.has_path(graph, start, end)
        expected = ranked(nx.all_shortest_paths(graph, start, end), levels) if connected else []

        solution = Solution(lexicon, Query(start, end, everyday, edits, tuple(avoid)))

        assert list(solution.ladders()) == expected
        assert solution.count == len(expected)
        assert solution.steps == (nx.shortest_path_length(graph, start, end) if connected else None)
        assert solution.best == (expected[0] if connected else [])
        assert bool(solution.explain()) != connected


@pytest.mark.parametrize("seed", range(60))
def test_via_and_longer_agree_with_listing_every_loop_free_path(seed):
    rng = random.Random(seed)
    alphabet, lengths, size, edits = rng.choice(
        [
            ("ab", [5], 18, False),
            ("ab", [6], 30, False),
            ("abc", [3], 12, False),
            ("abc", [4], 22, False),
            ("ab", [2, 3, 4], 10, True),
        ]
    )
    words = random_words(rng, alphabet, lengths, size)
    levels, lexicon = with_levels(rng, words)
    graph = oracle(words, edits)
    start, end = rng.sample(sorted(max(nx.connected_components(graph), key=len)), 2)
    paths = ranked(nx.all_simple_paths(graph, start, end), levels)

    for via in [None, *words]:
        through = [path for path in paths if via is None or via in path]
        shortest = [path for path in through if len(path) == len(through[0])]

        solution = Solution(lexicon, Query(start, end, edits=edits, via=via))

        assert list(solution.ladders()) == shortest
        assert solution.count == len(shortest)
        assert bool(solution.explain()) != bool(shortest)
        limit = 200 if via is None else 12
        longer = list(islice(solution.longer(), limit))
        assert list(map(len, longer)) == list(map(len, through[:limit]))
        assert len(set(map(tuple, longer)) & set(map(tuple, through))) == len(longer)


@pytest.mark.parametrize("seed", range(6))
def test_via_is_as_short_as_a_minimum_cost_flow_on_larger_lists(seed):
    rng = random.Random(seed)
    words = random_words(rng, "abcd", [5], 170)
    graph, index = oracle(words), WordIndex(words)
    connected = sorted(max(nx.connected_components(graph), key=len))
    for _ in range(25):
        start, end, via = rng.sample(connected, 3)
        network = nx.DiGraph()
        network.add_edges_from((((w, "in"), (w, "out")) for w in connected), capacity=1)
        arcs = nx.DiGraph(graph.subgraph(connected)).edges
        network.add_edges_from((((a, "out"), (b, "in")) for a, b in arcs), weight=1)
        demand = {(via, "out"): -2, (start, "out"): 1, (end, "out"): 1}
        nx.set_node_attributes(network, demand, "demand")
        try:
            expected = nx.min_cost_flow_cost(network)
        except nx.NetworkXUnfeasible:
            expected = None

        solution = index.solve(start, end, via=via)

        assert solution.steps == expected
        for ladder in islice(solution.ladders(), 20):
            assert nx.is_simple_path(graph, ladder)
            assert (ladder[0], ladder[-1], via in ladder) == (start, end, True)
