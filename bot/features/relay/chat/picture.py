"""A whole run as one path that winds down the picture, with its targets in gold."""

from collections.abc import Sequence
from math import ceil, sqrt

from PIL import Image, ImageDraw

from bot.render.style import BACKGROUND, GOLD, LINE, TEXT, TILE, as_png, font

TEXT_SIZE, PADDING, HEIGHT, GAP, MARGIN = 22, 8, 34, 12, 20
FEWEST_COLUMNS = 4


def draw_run(steps: Sequence[tuple[str, bool]]) -> bytes:
    """Takes each word as it is to be shown, and whether it was a target."""
    width = ceil(max(font(TEXT_SIZE).getlength(word) for word, _is_target in steps)) + 2 * PADDING
    across, down = width + GAP, HEIGHT + GAP
    columns = max(FEWEST_COLUMNS, round(sqrt(len(steps) * down / across)))  # About a square.
    rows = ceil(len(steps) / columns)
    size = (2 * MARGIN + columns * across - GAP, 2 * MARGIN + rows * down - GAP)
    image = Image.new("RGB", size, BACKGROUND)
    draw = ImageDraw.Draw(image)

    centres = []
    for index in range(len(steps)):
        row, place = divmod(index, columns)
        column = columns - 1 - place if row % 2 else place
        centres.append((MARGIN + column * across + width / 2, MARGIN + row * down + HEIGHT / 2))
    draw.line(centres, LINE, width=4)
    for (x, y), (word, is_target) in zip(centres, steps, strict=True):
        box = (x - width / 2, y - HEIGHT / 2, x + width / 2, y + HEIGHT / 2)
        draw.rounded_rectangle(box, 7, GOLD if is_target else TILE)
        draw.text((x, y), word, BACKGROUND if is_target else TEXT, font(TEXT_SIZE), anchor="mm")
    return as_png(image)
