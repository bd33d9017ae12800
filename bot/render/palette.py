"""Pictures at a byte a pixel, in the board's colours, which are quick to put together."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

from bot.render.style import BACKGROUND, FAINT, GOLD, GREEN, RED, TEXT, TILE

Pixels = NDArray[np.uint8]  # Rows of indexes into the palette.

SHADES = 16  # The number of shades between two colours that meet at a smoothed edge.
_EDGES = [(BACKGROUND, other) for other in (TILE, TEXT, FAINT, GOLD, GREEN, RED)] + [(TILE, TEXT)]


@cache
def colours() -> NDArray[np.uint8]:
    """Returns the palette as RGB rows. The first colour is the background."""
    rgb = ImageColor.getrgb
    ramps = [np.linspace(rgb(first), rgb(last), SHADES) for first, last in _EDGES]
    return np.concatenate(ramps).round().astype(np.uint8)


def blank(width: int, height: int) -> Pixels:
    return np.zeros((height, width), np.uint8)


def from_image(image: Image.Image) -> Pixels:
    """Maps each pixel to the nearest palette colour. Pillow's `quantize` would shift flat ones."""
    # Colours are far quicker to sort as single numbers than as rows of three.
    packed = np.asarray(image.convert("RGBX")).view(np.uint32).ravel()
    numbers, places = np.unique(packed, return_inverse=True)
    used = numbers.view(np.uint8).reshape(-1, 4)[:, :3]
    distances = ((used[:, None].astype(np.int32) - colours()) ** 2).sum(axis=2)
    nearest: Pixels = distances.argmin(axis=1).astype(np.uint8)
    return nearest[places].reshape(image.height, image.width)


def to_image(pixels: Pixels) -> Image.Image:
    return Image.fromarray(colours()[pixels])
