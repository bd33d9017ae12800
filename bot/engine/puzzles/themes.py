"""Themed days: once a week, a pair whose ends mean something together."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from itertools import count
from random import Random

from bot.engine.lexicon import Theme
from bot.engine.puzzles.pool import THEMED_WEEKDAY, Puzzle, PuzzlePool
from bot.engine.puzzles.series import DAYS_REMEMBERED, Ladder, Series, pair_of

PoolOfLength = Callable[[int], PuzzlePool]

_A_MONDAY = date(2024, 1, 1)


def draw_themed(
    themes: Sequence[Theme],
    pool_of: PoolOfLength,
    length: int,
    day: date,
    earlier: Sequence[Ladder],
    rng: Random,
) -> Puzzle | None:
    """Draws the day's theme, with as near to `length` letters as is left.

    Returns None on other weekdays, and when no theme can be had without a repeat. A theme comes
    back only after all the others that are fair, and never within a year.
    """
    if day.weekday() != THEMED_WEEKDAY or not themes:
        return None
    series = Series(earlier)
    last_use = {each: series.last_use.get(pair_of((each.start, each.end)), -1) for each in themes}
    fresh = [theme for theme in themes if last_use[theme] < 0]
    rng.shuffle(fresh)
    fresh.sort(key=lambda theme: abs(len(theme.start) - length))
    old = [theme for theme in themes if 0 <= last_use[theme] < series.days - DAYS_REMEMBERED]
    old.sort(key=last_use.__getitem__)
    for choices in (fresh, old):
        is_any_fair = False
        for puzzle in filter(None, (pool_of(len(each.start)).themed(each) for each in choices)):
            if not series.repeats(puzzle.ladder):
                return puzzle
            is_any_fair = True
        if is_any_fair:
            break
    return None


def daily_series(pool_of: PoolOfLength, length: int, rng: Random) -> Iterator[Puzzle]:
    """Yields the dailies that a new server would get, from a Monday, without end."""
    pool = pool_of(length)
    earlier: list[Ladder] = []
    for day in (_A_MONDAY + timedelta(days) for days in count()):
        themed = draw_themed(pool.lexicon.themes, pool_of, length, day, earlier, rng)
        puzzle = themed or pool.draw_daily(day, earlier, rng)
        earlier.append(puzzle.ladder)
        yield puzzle
