"""Bar charts, with labels large enough for a phone."""

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.locales import grouped
from bot.render.style import BACKGROUND, FAINT, GOLD, LINE, TEXT, TILE, as_png, font

WIDTH, MARGIN, ROW, BAR, TEXT_SIZE, SPACE = 600, 24, 48, 32, 24, 14
PLOT_HEIGHT, KEY, MOST_GRID_LINES = 220, 18, 4


class Series(NamedTuple):
    label: str
    counts: Sequence[int]


def draw_bars(title: str, counts: Mapping[str, int]) -> bytes:
    """Draws bars that lie down. The first is the one to aim for, and is in gold."""
    text = font(TEXT_SIZE)
    most = max(1, *counts.values())
    left = MARGIN + max(map(text.getlength, counts)) + SPACE
    room = WIDTH - MARGIN - text.getlength(grouped(most)) - SPACE - left
    image = Image.new("RGB", (WIDTH, 2 * MARGIN + (len(counts) + 1) * ROW), BACKGROUND)
    draw = ImageDraw.Draw(image)
    draw.text((MARGIN, MARGIN + BAR / 2), title, TEXT, text, anchor="lm")
    for row, (label, count) in enumerate(counts.items(), start=1):
        y, right = MARGIN + (row + 0.5) * ROW, left + max(2, room * count / most)
        draw.text((left - SPACE, y), label, FAINT, text, anchor="rm")
        draw.rectangle((left, y - BAR / 2, right, y + BAR / 2), GOLD if row == 1 else LINE)
        draw.text((right + SPACE, y), grouped(count), TEXT, text, anchor="lm")
    return as_png(image)


def draw_columns(title: str, lower: Series, upper: Series, first: str, last: str) -> bytes:
    """Draws one series stacked on another, in gold. `first` and `last` label the two ends."""
    text = font(TEXT_SIZE)
    most = max(1, *map(sum, zip(lower.counts, upper.counts, strict=True)))
    grid = _grid_lines(most)
    left, right = MARGIN + text.getlength(grouped(grid[-1])) + SPACE, WIDTH - MARGIN
    floor = MARGIN + 2 * ROW + PLOT_HEIGHT
    image = Image.new("RGB", (WIDTH, floor + BAR + MARGIN), BACKGROUND)
    draw = ImageDraw.Draw(image)

    def level(count: int) -> int:
        return floor - round(PLOT_HEIGHT * count / most)

    draw.text((MARGIN, MARGIN + BAR / 2), title, TEXT, text, anchor="lm")
    x, y = float(MARGIN), MARGIN + 1.6 * BAR
    for series, colour in ((lower, LINE), (upper, GOLD)):
        draw.rectangle((x, y - KEY / 2, x + KEY, y + KEY / 2), colour)
        draw.text((x + KEY + SPACE / 2, y), series.label, FAINT, text, anchor="lm")
        x += KEY + text.getlength(series.label) + 2 * SPACE
    for count in grid:
        draw.line((left, level(count), right, level(count)), TILE, 2)
        draw.text((left - SPACE, level(count)), grouped(count), FAINT, text, anchor="rm")
    pitch = (right - left) / len(lower.counts)
    for place, (below, above) in enumerate(zip(lower.counts, upper.counts, strict=True)):
        start = round(left + (place + 0.125) * pitch)
        end = start + round(0.75 * pitch) - 1
        if above:
            draw.rectangle((start, level(below + above) - 1, end, level(below)), GOLD)
        if below:
            draw.rectangle((start, level(below), end, floor), LINE)
    draw.text((left, floor + SPACE), first, FAINT, text, anchor="la")
    draw.text((right, floor + SPACE), last, FAINT, text, anchor="ra")
    return as_png(image)


def _grid_lines(most: int) -> range:
    """Round numbers from 0 up to `most`.

    >>> [*_grid_lines(1)], [*_grid_lines(17)], [*_grid_lines(50_000)]
    ([0, 1], [0, 5, 10, 15], [0, 20000, 40000])
    """
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return range(0, most + 1, next(step for step in steps if most // step <= MOST_GRID_LINES))
