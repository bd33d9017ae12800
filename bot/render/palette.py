"""Pictures at a byte a pixel, in the board's colours. They are quick to put together and encode."""

import struct
from functools import cache

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image, ImageColor

from bot.render.style import BACKGROUND, FAINT, GOLD, GREEN, RED, TEXT, TILE

Pixels = NDArray[np.uint8]  # Rows of places in the palette.

SHADES = 16  # Between two colours that meet at a smoothed edge.
_EDGES = [(BACKGROUND, other) for other in (TILE, TEXT, FAINT, GOLD, GREEN, RED)] + [(TILE, TEXT)]

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_PIXEL, _HAS_PALETTE = 8, 3


@cache
def _colours() -> NDArray[np.uint8]:
    """The first is the background."""
    rgb = ImageColor.getrgb
    ramps = [np.linspace(rgb(first), rgb(last), SHADES) for first, last in _EDGES]
    return np.concatenate(ramps).round().astype(np.uint8)


def blank(width: int, height: int) -> Pixels:
    return np.zeros((height, width), np.uint8)


def from_image(image: Image.Image) -> Pixels:
    """By the nearest colour exactly. Pillow's own `quantize` would shift the flat ones."""
    used, places = np.unique(np.asarray(image).reshape(-1, 3), axis=0, return_inverse=True)
    distances = ((used[:, None].astype(np.int32) - _colours()) ** 2).sum(axis=2)
    nearest: Pixels = distances.argmin(axis=1).astype(np.uint8)
    return nearest[places].reshape(image.height, image.width)


def to_image(pixels: Pixels) -> Image.Image:
    return Image.fromarray(_colours()[pixels])


def to_png(pixels: Pixels) -> bytes:
    """Pillow takes several times as long, and cannot be given a faster compressor."""
    height, width = pixels.shape
    rows = blank(1 + width, height)  # Each begins with its filter, and 0 is none.
    rows[:, 1:] = pixels
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", width, height, _BITS_A_PIXEL, _HAS_PALETTE),
        b"PLTE": _colours().tobytes(),
        b"IDAT": isal_zlib.compress(rows.data, level=1),
        b"IEND": b"",
    }
    return _PNG_SIGNATURE + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", isal_zlib.crc32(kind + body))
        for kind, body in chunks.items()
    )
