"""The bundled font. Pillow's own has no accented Latin, Greek or Cyrillic."""

from functools import cache
from importlib.resources import files
from io import BytesIO

from PIL import ImageFont


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    data = (files("bot.render") / "fonts" / "DejaVuSansMono-Bold.ttf").read_bytes()
    return ImageFont.truetype(BytesIO(data), size)
