from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import networkx as nx
import pytest

from bot.engine.lexicon import Lexicon
from bot.engine.links import link_by_change
from bot.engine.puzzles.pool import Puzzle, PuzzlePool
from bot.engine.query import Query
from bot.engine.solver import Solution
from bot.features.play.mode import PracticeMode
from bot.features.play.rules.coach import caveats, next_hint, review, review_at_par
from bot.features.play.rules.game import Game, Status
from bot.sources.languages import english


@pytest.mark.parametrize("length", [3, 4, 5])
def test_hints_and_reviews_of_random_walks_agree_with_networkx(length):
    lexicon, rng = english(), Random(length)
    graph = nx.Graph(link_by_change(lexicon.levels(length)))
    for puzzle in PuzzlePool(lexicon, length, rng).draw_many(None, 12, rng):
        ladder = [puzzle.start]
        for _ in range(rng.randint(0, 7)):
            ladder += rng.sample(
                free := sorted({*graph[ladder[-1]]} - {*ladder, puzzle.end}), bool(free)
            )
        hidden = lexicon.quiet - set(ladder)
        distance = nx.shortest_path_length(nx.restricted_view(graph, hidden, []), puzzle.end)
        game = Game(1, 1, PracticeMode, 1, puzzle, "", tuple(ladder))

        hint, reviewed = next_hint(game, set(), lexicon), review(game, set(), lexicon)

        here = ladder[-1]
        assert hint.next_word in graph[here]
        known = {*ladder, puzzle.end, *filter(lexicon.is_everyday, distance)}
        everyday = nx.shortest_path_length(graph.subgraph(known), puzzle.end)
        assert everyday[hint.next_word] == everyday[here] - 1
        second = next_hint(replace(game, hints_taken=(hint,)), set(), lexicon)
        assert second == (None if hint.next_word in ladder else replace(hint, stage=2))
        totals = {word: step + everyday[word] for step, word in enumerate(ladder)}
        noted = caveats(game, hint, set(), lexicon)
        assert noted.extra_steps == everyday[here] - distance[here]
        undo_to = noted.undo_to
        assert totals[undo_to or here] == min(totals.values())
        assert (undo_to is None) == (totals[here] == min(totals.values()))
        changes = [distance[after] - distance[before] for before, after in pairwise(ladder)]
        assert [mark.value for mark in reviewed.marks] == changes
        if slip := reviewed.first_slip:
            assert changes[: slip.step - 1] == [-1] * (slip.step - 1)
            assert distance[slip.better] < distance[slip.played]
            assert slip.better in graph[ladder[slip.step - 1]]
        else:
            assert set(changes) <= {-1}


def test_reviews_of_finished_games_agree_with_networkx():
    lexicon, rng = english(), Random(1)
    graph = nx.Graph(lexicon.links(4))
    graph.remove_nodes_from(lexicon.quiet)
    for puzzle in PuzzlePool(lexicon, 4, rng).draw_many(None, 12, rng):
        distance = nx.shortest_path_length(graph, puzzle.end)
        for via in rng.sample(sorted(distance), 4):
            if ladder := Solution(lexicon, Query(puzzle.start, puzzle.end, via=via)).best:
                game = Game(1, 1, PracticeMode, 1, puzzle, "", tuple(ladder))
                changes = [distance[after] - distance[before] for before, after in pairwise(ladder)]
                assert [mark.value for mark in review(game, set(), lexicon).marks] == changes


def test_the_review_of_a_ladder_at_par_is_the_one_that_a_search_gives():
    lexicon, rng = english(), Random(1)
    for puzzle in PuzzlePool(lexicon, 4, rng).draw_many(None, 12, rng):
        for ladder in islice(Solution(lexicon, Query(puzzle.start, puzzle.end)).longer(), 12):
            game = Game(1, 1, PracticeMode, 1, puzzle, "", (*ladder,), status=Status.SOLVED)
            expected = review(game, set(), lexicon) if game.steps == puzzle.par else None
            assert review_at_par(game, lexicon.quiet) == expected


def test_a_ladder_at_par_with_a_quiet_word_is_searched_since_it_may_have_wasted_a_step():
    levels = dict.fromkeys(["cat", "cot", "cog", "bat", "bag", "bog", "cut"], 10)
    lexicon = Lexicon(lambda _: levels, [3], quiet=frozenset(["cot"]))
    puzzle, ladder = Puzzle(("cat", "bat", "bag", "bog", "cog")), ("cat", "cut", "cot", "cog")
    game = Game(1, 1, PracticeMode, 1, puzzle, "", ladder, status=Status.SOLVED)

    assert (game.is_at_par, review_at_par(game, lexicon.quiet)) == (True, None)
    assert not review(game, set(), lexicon).is_flawless


def test_the_coach_volunteers_no_quiet_word_even_on_the_shortest_way():
    levels = dict.fromkeys(["cat", "cot", "cog", "bat", "bag", "bog"], 10)
    lexicon = Lexicon(lambda _: levels, [3], quiet=frozenset(["cot"]))
    game = Game(1, 1, PracticeMode, 1, Puzzle(("cat", "cog")), "", ("cat",))

    assert next_hint(game, set(), lexicon).next_word == "bat"
    assert review(replace(game, ladder=("cat", "bat")), set(), lexicon).first_slip is None


@pytest.mark.parametrize(
    ("ladder", "end", "better"),
    [
        ("nice vice wice", "head", "vile"),  # "vire" is as close.
        ("shop slop slow", "knee", "sloe"),  # No everyday word is closer than "slow".
    ],
)
def test_a_review_advises_a_rare_word_only_if_no_everyday_one_is_better(ladder, end, better):
    ladder = tuple(ladder.split())
    game = Game(1, 1, PracticeMode, 1, Puzzle((ladder[0], end)), "", ladder)
    assert review(game, set(), english()).first_slip.better == better
