from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.game import Fault, Game, Hint, Mode, Status, parse_guess, play
from bot.core.scoring import points
from bot.core.streaks import oldest_live_solves, streak_of
from bot.engine.puzzles import Puzzle
from bot.engine.words import differences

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
    game = Game(1, 1, Mode.DAILY, 1, Puzzle(("x",) * 5), "", ("x",) * (steps + 1))
    taken = (Hint("x", "y", stage=1),) * hints
    assert points(replace(game, status=Status.SOLVED, hints_taken=taken)) == expected


@pytest.mark.parametrize(
    ("solved", "length", "freezes"),
    [
        ([*range(1, 7), 8], 1, 0),
        (range(1, 22), 21, 2),
        ([*range(1, 22), 24], 22, 0),
        ([*range(1, 22), 25], 1, 0),
    ],
)
def test_freezes_are_earned_every_seven_and_two_are_held(solved, length, freezes):
    streak = streak_of(solved, excused=())
    assert (streak.length, streak.freezes) == (length, freezes)


@given(st.sets(st.integers(1, 30), max_size=8), st.integers(14, 30), st.integers(0, 6))
def test_the_leaderboards_shortcut_drops_no_live_streak(excused, last_solved, since):
    streak = streak_of(range(1, last_solved + 1), excused)
    is_alive = streak.current(last_solved + since, excused).length > 0
    oldest = oldest_live_solves(last_solved + since, excused)[streak.freezes]
    assert is_alive == (last_solved >= oldest)
