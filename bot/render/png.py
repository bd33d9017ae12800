"""Encoding a picture."""

import struct
from io import BytesIO

from isal import isal_zlib
from PIL import Image

from bot.render.palette import Pixels, blank, colours

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_PIXEL, _HAS_PALETTE = 8, 3


def image_png(image: Image.Image) -> bytes:
    png = BytesIO()
    image.save(png, "PNG", compress_level=2)
    return png.getvalue()


def palette_png(pixels: Pixels) -> bytes:
    """Encodes a PNG directly: Pillow takes several times as long, and its compressor is fixed."""
    height, width = pixels.shape
    rows = blank(1 + width, height)  # Each row begins with a filter byte, where 0 means none.
    rows[:, 1:] = pixels
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", width, height, _BITS_A_PIXEL, _HAS_PALETTE),
        b"PLTE": colours().tobytes(),
        b"IDAT": isal_zlib.compress(rows.data, level=1),
        b"IEND": b"",
    }
    return _PNG_SIGNATURE + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", isal_zlib.crc32(kind + body))
        for kind, body in chunks.items()
    )
