"""Simulated players, through the real draw and the real update."""

import math
from random import Random

import pytest

from bot.engine.graph import Graph, shortest_layers
from bot.engine.puzzles.difficulty import surprise
from bot.features.play.rules.drawing import CasualDraw
from bot.features.ratings.rules import Rating, draw_for
from bot.features.words.service.in_worker import vocabulary_of


def chance_of_par(puzzle, lexicon, tries):
    """The player walks by the look of each step, through every word, and starts over at a slip."""
    graph = Graph(lexicon.links(len(puzzle.start)).__getitem__)
    once = 2 ** -surprise(graph, shortest_layers(graph, puzzle.start, puzzle.end))
    return 1 - math.pow(1 - once, tries)


def play(tries, games, rng):
    """Returns whether each game was won, and the last rating."""
    words, rating, seen, wins = vocabulary_of("en"), Rating(), set(), []
    for _ in range(games):
        found = draw_for(rating.value, CasualDraw(4, False, None, [], seen, rng), words)
        puzzle = found.drawn.puzzle
        seen.add(tuple(sorted([puzzle.start, puzzle.end])))
        wins.append(rng.random() < chance_of_par(puzzle, words.lexicon, tries))
        rating = rating.after(found.rating, wins[-1])
    return wins, rating.value


@pytest.mark.parametrize("tries", [10, 300])
def test_weak_and_strong_players_win_about_seven_games_in_ten(tries):
    wins, _rating = play(tries, 120, Random(1))

    assert 65 <= sum(wins[20:]) <= 80
