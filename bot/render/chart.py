"""A bar chart, with its bars lying down so that the labels fit a phone."""

from collections.abc import Mapping

from PIL import Image, ImageDraw

from bot.locales import grouped
from bot.render.style import BACKGROUND, FAINT, GOLD, LINE, TEXT, as_png, font

WIDTH, MARGIN, ROW, BAR, TEXT_SIZE, SPACE = 600, 24, 48, 32, 24, 14


def draw_bars(title: str, counts: Mapping[str, int]) -> bytes:
    """Draws a bar chart. The first bar is the one to aim for, and is in gold."""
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
