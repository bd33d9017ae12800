from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.puzzles.pool import Puzzle
from bot.engine.words import differences
from bot.features.play.mode import DailyMode
from bot.features.play.rules.game import Game, Hint, Status, points
from bot.features.play.rules.moves import Fault, parse_guess, play

WORDS = ["cold", "cord", "card", "ward", "warm", "word", "worm", "wold", "cond", "wart"]


@pytest.mark.parametrize(
    ("played", "typed", "ladder", "mistake"),
    [
        ("cold", "Cold > CORD,card\n||ward|| → `warm`", "cold cord card ward warm", None),
        ("cold cord card", "cord card ward", "cold cord card ward", None),
        ("cold cord card", "cold ward", "cold cord card ward", None),
        ("cold cord card", "cold cord word worm", "cold cord word worm", None),
        ("cold cord", "cold cond", "cold cond", None),
        ("cold cord", "cord", "cold cord", None),
        ("cold cord card", "ward warm wart", "cold cord card ward warm", None),
        ("cold cord card", "cold wolx", "cold cord card", (2, Fault.NOT_A_WORD)),
        ("cold cord card", "cord", "cold cord card", (1, Fault.ALREADY_PLAYED)),
        ("cold", "cord card cord", "cold cord card", (3, Fault.ALREADY_PLAYED)),
        ("cold", "cord warm ward", "cold cord", (2, Fault.NOT_ONE_STEP)),
        ("cold", "cords", "cold", (1, Fault.WRONG_LENGTH)),
    ],
)
def test_a_guess(played, typed, ladder, mistake):
    turn = play(tuple(played.split()), "warm", parse_guess(typed), WORDS)
    assert " ".join(turn.ladder) == ladder
    assert (turn.mistake and (turn.mistake.position, turn.mistake.fault)) == mistake


@given(st.lists(st.lists(st.sampled_from([*WORDS, "zzzz", "x"]), min_size=1, max_size=5)))
def test_no_guesses_make_an_invalid_ladder(guesses):
    ladder = ("cold",)
    for words in guesses:
        turn = play(ladder, "nope", words, WORDS)
        assert turn.added or turn.ladder == ladder
        ladder = turn.ladder
        assert (ladder[0], len(set(ladder) & set(WORDS))) == ("cold", len(ladder))
        assert all(differences(*step) == 1 for step in pairwise(ladder))


def test_fifty_steps_are_the_most():
    words = [f"a{chr(0x4E00 + n)}" for n in range(52)]
    assert play((words[0],), words[50], words[1:], words).ladder[-1] == words[50]
    turn = play((words[0],), words[51], words[1:], words)
    assert (turn.added, turn.mistake.fault) == (50, Fault.TOO_MANY_STEPS)


@pytest.mark.parametrize(
    ("steps", "hints", "expected"), [(4, 0, 10), (5, 0, 8), (5, 3, 5), (9, 0, 1), (50, 9, 1)]
)
def test_points(steps, hints, expected):
    game = Game(1, 1, DailyMode, 1, Puzzle(("x",) * 5), "", ("x",) * (steps + 1))
    taken = (Hint("x", "y", stage=1),) * hints
    assert points(replace(game, status=Status.SOLVED, hints_taken=taken)) == expected
