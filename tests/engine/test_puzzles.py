from collections import Counter
from datetime import date, timedelta
from itertools import combinations, product
from random import Random
from statistics import mean

import networkx as nx
import pytest

from benchmarks.series import figures, with_several_ways
from bot.engine.graph import shortest_layers
from bot.engine.lexicon import Lexicon
from bot.engine.links import link_by_change
from bot.engine.puzzles.difficulty import GRADES, surprise
from bot.engine.puzzles.fairness import MOST_ENDS, PARS
from bot.engine.puzzles.pool import DAILY_PARS, PuzzlePool
from bot.engine.puzzles.series import Series, pair_of
from bot.engine.query import Query
from bot.engine.spoilers import touches
from bot.features.play.rules.drawing import chosen_pair
from bot.features.play.rules.moves import play
from bot.features.words.rules.vocabulary import Vocabulary
from bot.sources.languages import english

MONDAY = date(2026, 1, 5)


def graph_of(lexicon, length):
    return nx.Graph(link_by_change(lexicon.levels(length)))


def small_lexicon(seed):
    rng = Random(seed)
    words = rng.sample(["".join(letters) for letters in product("pqrs", repeat=4)], 80)
    levels = {word: rng.choice([10, 20, 20, 50]) for word in words}
    quiet, not_ends = frozenset(words[:5]), frozenset(words[5:10])
    return Lexicon(lambda _: levels, [4], quiet=quiet, not_ends=not_ends)


@pytest.mark.parametrize("seed", range(5))
def test_the_pool_is_exactly_the_fair_pairs(seed):
    lexicon = small_lexicon(seed)
    graph = graph_of(lexicon, 4)
    familiar = {word for word in graph if lexicon.level(word) <= 20} - lexicon.quiet
    by_any = dict(nx.shortest_path_length(graph))
    by_familiar = dict(nx.shortest_path_length(graph.subgraph(familiar)))

    for par, pool in PuzzlePool(lexicon, 4, Random()).by_par.items():
        assert par in PARS
        assert (
            sorted(pool.shuffled(Random(seed)))
            == sorted(pool)
            == [
                (a, b)
                for a, b in combinations(sorted(familiar - lexicon.not_ends), 2)
                if by_any[a].get(b) == by_familiar[a].get(b) == par
            ]
        )


@pytest.mark.parametrize("length", DAILY_PARS)
def test_the_official_answer_keeps_the_rules_and_has_no_shortcut(length):
    lexicon, graph = english(), graph_of(english(), length)
    for puzzle in PuzzlePool(lexicon, length, Random()).draw_many(None, 150, Random(length)):
        turn = play(puzzle.ladder[:1], puzzle.end, puzzle.ladder[1:], lexicon)
        assert (turn.ladder, turn.mistake) == (puzzle.ladder, None)
        assert nx.shortest_path_length(graph, puzzle.start, puzzle.end) == puzzle.par
        assert max(map(lexicon.level, puzzle.ladder)) <= 20


@pytest.mark.parametrize("length", DAILY_PARS)
def test_no_slur_inflection_or_example_can_be_the_answer(length):
    lexicon = english()
    familiar = {word for word, level in lexicon.levels(length).items() if level <= 20}
    pairs = [
        pair for pool in PuzzlePool(lexicon, length, Random()).by_par.values() for pair in pool
    ]
    ends = {word for pair in pairs for word in pair}

    assert not familiar & (lexicon.blocked | lexicon.quiet)
    assert ends <= familiar - {"cold", "warm", "dog", "cat"}
    assert not ends & {"ran", "men", "cats", "took", "aged", "feet", "grown", "later", "boxes"}
    assert not any(touches(Query("cold", "warm"), *pair) for pair in pairs)


@pytest.mark.parametrize("length", DAILY_PARS)
def test_a_year_of_dailies_keeps_its_pars_and_does_not_repeat_itself(length):
    stock, rng, used = PuzzlePool(english(), length, Random()), Random(1), []
    for day in (MONDAY + timedelta(days) for days in range(365)):
        puzzle = stock.draw_daily(day, used, rng)
        assert puzzle.par == DAILY_PARS[length][day.weekday()]
        used.append(puzzle.ladder)
    repeated_ends, repeated_runs, straight, commonest = figures(used)
    assert len({*map(pair_of, used)}) == 365
    assert (repeated_ends, repeated_runs) == (0, 0)
    assert straight <= 15
    assert commonest <= (4 if length == 4 else 8)
    assert with_several_ways(used, "en") > 90


def test_each_par_has_every_grade_and_its_later_days_are_harder():
    stock, rng = PuzzlePool(english(), 4, Random()), Random(1)
    days = [stock.draw_daily(MONDAY + timedelta(days), [], rng) for days in range(210)]
    grades = [mean(GRADES.index(each.difficulty) for each in days[day::7]) for day in range(7)]

    assert {(each.par, each.difficulty) for each in days} == {*product([4, 5, 6], GRADES)}
    assert mean(grades[day + 1] - grades[day] for day in (0, 3, 5)) > 0.5


@pytest.mark.parametrize("par", [3, 6])
def test_about_a_third_of_a_pars_puzzles_have_each_grade(par):
    puzzles = PuzzlePool(english(), 4, Random()).draw_many(par, 400, Random(1))
    counts = Counter(puzzle.difficulty for puzzle in puzzles)
    assert all(80 <= counts[grade] <= 187 for grade in GRADES)


def test_a_pair_has_one_grade_in_every_process_however_it_was_drawn():
    elsewhere = Vocabulary(english(), Random(2))
    for drawn in PuzzlePool(english(), 4, Random(1)).draw_many(5, 20, Random(1)):
        chosen = chosen_pair(drawn.start, drawn.end, False, elsewhere).puzzle
        assert chosen.difficulty == drawn.difficulty


def test_detours_dead_ends_and_few_routes_each_make_a_puzzle_harder():
    def bits(words, start="aaa", end="bbb"):
        graph = Lexicon.of(words.split()).graph(3, set())
        return surprise(graph, shortest_layers(graph, start, end))

    straight = "aaa baa bba bbb"
    assert bits(straight) == 0
    assert bits(f"{straight} aab") == 1
    assert bits(f"{straight} aab abb") < bits(f"{straight} aab")
    assert bits(f"{straight} caa") < bits(f"{straight} aab")  # It puts no letter right.
    assert bits("aaa caa cca ccb cbb bbb aba") > bits(f"{straight} aab")


def test_a_pair_returns_only_when_none_is_left_and_then_an_old_one():
    stock, rng, used = PuzzlePool(small_lexicon(0), 4, Random()), Random(1), []
    every = {pair for par in (4, 5, 6) for pair in stock.by_par[par]}
    for _ in range(len(every) + 10):
        puzzle = stock.draw_daily(MONDAY, used, rng)
        used.append(puzzle.ladder)

    used = [*map(pair_of, used)]
    assert set(used[: len(every)]) == every
    assert len(set(used[-20:])) == 20


def test_a_large_list_is_sampled_afresh_each_time_and_stays_fair():
    lexicon = Lexicon.of(map("".join, Random(1).sample([*product("pqrstuvw", repeat=4)], 1600)))
    first, second = (PuzzlePool(lexicon, 4, Random(seed)) for seed in (1, 2))
    ends = [{word for pair in stock.by_par[2] for word in pair} for stock in (first, second)]

    assert len(ends[0]) == MOST_ENDS < len(ends[0] | ends[1])
    graph = graph_of(lexicon, 4)
    for puzzle in first.draw_many(5, 20, Random(1)):
        assert nx.shortest_path_length(graph, puzzle.start, puzzle.end) == puzzle.par == 5


def test_an_end_or_a_run_costs_more_if_the_year_has_had_it():
    ladder, month = ("aaa", "baa", "bca", "bcc", "acc"), [("yyy", "zzz")] * 30

    def cost_after(earlier):
        return Series([earlier, *month]).cost(ladder, 4)

    assert cost_after(("xxx", "aaa", "www")) < cost_after(("xxx", "www", "aaa"))
    assert cost_after(("xxx", "baa", "bcc", "bca", "www")) < cost_after(
        ("xxx", "bcc", "bca", "baa", "www")
    )
