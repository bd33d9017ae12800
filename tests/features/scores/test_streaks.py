import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.features.scores.rules.streaks import oldest_live_solves, streak_of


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
