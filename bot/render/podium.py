"""A podium: the winner in the middle, on the tallest stack of tiles."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.render.style import BACKGROUND, FAINT, GOLD, GREEN, RED, TEXT, TILE, as_png, drawable, font

WIDTH, HEIGHT, FLOOR = 720, 480, 450
COLUMN, GAP, STEP = 216, 12, 62
OVERSAMPLE = 2
CONFETTI = 50
_COLOURS = {1: GOLD, 2: "#d5dae4", 3: "#e0a170"}
_CROWN = [(-38, 0), (-46, -50), (-20, -26), (0, -62), (20, -26), (46, -50), (38, 0)]


class Place(NamedTuple):
    rank: int
    name: str
    score: str


def draw_podium(places: Sequence[Place]) -> bytes:
    """Takes up to three places, the best first. It draws large and shrinks, for smooth edges."""
    image = Image.new("RGB", (WIDTH * OVERSAMPLE, HEIGHT * OVERSAMPLE), BACKGROUND)
    draw = ImageDraw.Draw(image)
    _scatter_confetti(draw, Random(repr(places)))
    shift = (COLUMN + GAP) / 2 if len(places) == 2 else 0
    for place, offset in zip(places, (0, -1, 1), strict=False):
        _draw_place(draw, place, WIDTH / 2 + shift + offset * (COLUMN + GAP))
    return as_png(image.reduce(OVERSAMPLE))


def _draw_place(draw: ImageDraw.ImageDraw, place: Place, middle: float) -> None:
    colour, top = _COLOURS[place.rank], FLOOR - (5 - place.rank) * STEP
    left, right = middle - COLUMN / 2, middle + COLUMN / 2
    draw.rounded_rectangle(_scaled(left, top, right, FLOOR), 14 * OVERSAMPLE, colour)
    _write(draw, middle, top + 44, str(place.rank), BACKGROUND, 60)
    _write(draw, middle, top + 98, place.score, BACKGROUND, 28)

    name = drawable(place.name)
    name = name if len(name) <= 16 else name[:15] + "…"
    size = next((s for s in range(34, 20, -2) if font(s).getlength(name) <= COLUMN), 20)
    _write(draw, middle, top - 28, name, TEXT, size)
    if place.rank == 1:
        draw.polygon([_scaled(middle + x, top - 60 + y) for x, y in _CROWN], GOLD)


def _scatter_confetti(draw: ImageDraw.ImageDraw, rng: Random) -> None:
    for _piece in range(CONFETTI):
        x, y = rng.uniform(10, WIDTH - 10), rng.uniform(8, 130)
        circle = (*_scaled(x, y), rng.uniform(4, 9) * OVERSAMPLE)
        colour = rng.choice([GOLD, GREEN, RED, FAINT, TILE])
        draw.regular_polygon(circle, 4, rng.uniform(0, 90), colour)


def _write(draw: ImageDraw.ImageDraw, x: float, y: float, text: str, ink: str, size: int) -> None:
    draw.text((x * OVERSAMPLE, y * OVERSAMPLE), text, ink, font(size * OVERSAMPLE), anchor="mm")


def _scaled(*coordinates: float) -> tuple[float, ...]:
    return tuple(each * OVERSAMPLE for each in coordinates)
