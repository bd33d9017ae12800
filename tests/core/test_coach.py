from dataclasses import replace
from itertools import pairwise
from random import Random

import networkx as nx
import pytest

from bot.core.coach import next_hint, review
from bot.core.game import Game, Mode
from bot.core.puzzles import draw_many
from bot.sources.english import english


@pytest.mark.parametrize("length", [3, 4, 5])
def test_hints_and_reviews_of_random_walks_agree_with_networkx(length):
    lexicon, rng = english(), Random(length)
    graph = nx.Graph({word: list(others) for word, others in lexicon.links(length).items()})
    for puzzle in draw_many(lexicon, length, None, 12, rng):
        ladder = [puzzle.start]
        for _ in range(rng.randint(0, 7)):
            ladder += rng.sample(
                free := sorted({*graph[ladder[-1]]} - {*ladder, puzzle.end}), bool(free)
            )
        hidden = lexicon.quiet - set(ladder)
        distance = nx.shortest_path_length(nx.restricted_view(graph, hidden, []), puzzle.end)
        game = Game(1, 1, Mode.PRACTICE, 1, puzzle, "", tuple(ladder))

        hint, reviewed = next_hint(game, lexicon), review(game, lexicon)

        here = ladder[-1]
        steps_away = nx.shortest_path_length(graph, here, hint.next_word)
        if hint.next_word in ladder:
            assert distance[hint.next_word] < distance[here]
            assert next_hint(replace(game, hints_taken=(hint,)), lexicon) is None
        else:
            assert (steps_away, distance[hint.next_word]) == (1, distance[here] - 1)
        changes = [distance[after] - distance[before] for before, after in pairwise(ladder)]
        assert [mark.value for mark in reviewed.marks] == changes
        if slip := reviewed.first_slip:
            assert changes[: slip.step - 1] == [-1] * (slip.step - 1)
            assert distance[slip.better] < distance[slip.played]
            assert slip.better in graph[ladder[slip.step - 1]]
        else:
            assert set(changes) <= {-1}
