"""Themed days: once a week, a pair whose ends mean something together."""

from collections.abc import Container, Iterator, Sequence
from datetime import date, timedelta
from itertools import count
from random import Random

from bot.engine.lexicon import Theme
from bot.engine.puzzles.pool import THEMED_WEEKDAY, Puzzle, PuzzlePool
from bot.engine.puzzles.series import DAYS_REMEMBERED, Ladder, Series, pair_of
from bot.engine.tokens import in_letters_of
from bot.engine.words import mentions, normalize

_A_MONDAY = date(2024, 1, 1)


def draw_themed(
    themes: Sequence[Theme],
    pool: PuzzlePool,
    day: date,
    earlier: Sequence[Ladder],
    rng: Random,
    blocked: Container[str] = (),
) -> Puzzle | None:
    """Draws the day's theme, from those of the pool's length with no `blocked` word in the title.

    Returns None on other weekdays, and when no theme can be had without a repeat. A theme comes
    back only after all the others that are fair, and never within a year.
    """
    if day.weekday() != THEMED_WEEKDAY:
        return None
    themes = [theme for theme in themes if len(theme.start) == pool.length]
    series = Series(earlier)
    last_use = {each: series.last_use.get(pair_of((each.start, each.end)), -1) for each in themes}
    fresh = [theme for theme in themes if last_use[theme] < 0]
    rng.shuffle(fresh)
    old = [theme for theme in themes if 0 <= last_use[theme] < series.days - DAYS_REMEMBERED]
    old.sort(key=last_use.__getitem__)

    def has_allowed_title(theme: Theme) -> bool:
        return not mentions(in_letters_of(pool.lexicon, normalize(theme.title)), blocked)

    for choices in (fresh, old):
        is_any_fair = False
        for puzzle in filter(None, map(pool.themed, filter(has_allowed_title, choices))):
            if not series.repeats(puzzle.ladder):
                return puzzle
            is_any_fair = True
        if is_any_fair:
            break
    return None


def daily_series(pool: PuzzlePool, rng: Random) -> Iterator[Puzzle]:
    """Yields the dailies that a new server would get, from a Monday, without end."""
    earlier: list[Ladder] = []
    for day in (_A_MONDAY + timedelta(days) for days in count()):
        themed = draw_themed(pool.lexicon.themes, pool, day, earlier, rng)
        puzzle = themed or pool.draw_daily(day, earlier, rng)
        earlier.append(puzzle.ladder)
        yield puzzle
