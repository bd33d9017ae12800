"""The board's colours as a palette. At a byte a pixel, a PNG encodes several times faster."""

from functools import cache

import numpy as np
from PIL import Image, ImageColor

from bot.render.style import BACKGROUND, FAINT, GOLD, GREEN, RED, TEXT, TILE

SHADES = 16  # Between two colours that meet at a smoothed edge.
_EDGES = [(BACKGROUND, other) for other in (TILE, TEXT, FAINT, GOLD, GREEN, RED)] + [(TILE, TEXT)]


@cache
def _colours() -> np.ndarray:
    """The first is the background."""
    rgb = ImageColor.getrgb
    ramps = [np.linspace(rgb(first), rgb(last), SHADES) for first, last in _EDGES]
    return np.concatenate(ramps).round().astype(np.uint8)


def blank(width: int, height: int) -> Image.Image:
    image = Image.new("P", (width, height), 0)
    image.putpalette(_colours().tobytes())
    return image


def in_palette(picture: Image.Image) -> Image.Image:
    """By the nearest colour exactly. Pillow's own `quantize` would shift the flat ones."""
    used, places = np.unique(np.asarray(picture).reshape(-1, 3), axis=0, return_inverse=True)
    distances = ((used[:, None].astype(np.int32) - _colours()) ** 2).sum(axis=2)
    image = blank(*picture.size)
    image.frombytes(distances.argmin(axis=1).astype(np.uint8)[places.ravel()].tobytes())
    return image
