"""What all the pictures share.

Each has its own opaque background, so it reads the same in a light theme and a dark one. What
matters differs in lightness or shape, never in hue alone.
"""

import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageFont

from bot.engine.words import capitals

BACKGROUND, TEXT, FAINT = "#1e2129", "#f2f3f5", "#b4bac7"
TILE, LINE, GOLD = "#3b4252", "#7f8aa3", "#ffc94d"
GREEN, RED = "#7fd98c", "#ff8a8a"


def as_png(image: Image.Image) -> bytes:
    png = BytesIO()
    image.save(png, "PNG", compress_level=2)
    return png.getvalue()


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """Loads the bundled font. Pillow's own has no accented Latin, Greek or Cyrillic."""
    data = (files("bot.render") / "fonts" / "DejaVuSansMono-Bold.ttf").read_bytes()
    return ImageFont.truetype(BytesIO(data), size)


def drawable(name: str) -> str:
    """The font has nothing past Cyrillic, so give a name in full in the message's text too."""
    return "".join(c for c in name if c.isprintable() and c < "\u0500").strip()


def can_draw(words: Iterable[str]) -> bool:
    """Whether tiles suit these words: the font has their letters, and they run left to right."""
    return all(map(_has_tile, {*"".join(words)}))


@lru_cache(maxsize=1024)
def _has_tile(letter: str) -> bool:
    is_missing = bytes(font(20).getmask(capitals(letter))) == bytes(font(20).getmask("\uffff"))
    return unicodedata.bidirectional(letter) == "L" and not is_missing
