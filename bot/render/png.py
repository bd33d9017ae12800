"""Encoding a picture."""

import struct
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image

from bot.render.palette import Pixels, blank, colours

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS_A_PIXEL, _HAS_PALETTE = 8, 3
_ZLIB_HEADER, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"
_ADLER_MODULUS = 65521


class Strip(NamedTuple):
    """Rows of pixels that are compressed on their own, so that many pictures can share them."""

    width: int
    height: int
    compressed: bytes
    checksum: int


def image_png(image: Image.Image) -> bytes:
    png = BytesIO()
    image.save(png, "PNG", compress_level=2)
    return png.getvalue()


def strip_of(pixels: Pixels) -> Strip:
    height, width = pixels.shape
    rows = blank(1 + width, height)  # Each row begins with a filter byte, where 0 means none.
    rows[:, 1:] = pixels
    compressor = isal_zlib.compressobj(level=1, wbits=-isal_zlib.MAX_WBITS)
    compressed = compressor.compress(rows.data) + compressor.flush(isal_zlib.Z_FULL_FLUSH)
    return Strip(width, height, compressed, isal_zlib.adler32(rows.data))


def palette_png(strips: Sequence[Strip]) -> bytes:
    """Stacks strips of one width. Pillow would compress every pixel again, and more slowly."""
    width, height = strips[0].width, sum(strip.height for strip in strips)
    blocks = b"".join(strip.compressed for strip in strips)
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", width, height, _BITS_A_PIXEL, _HAS_PALETTE),
        b"PLTE": colours().tobytes(),
        b"IDAT": _ZLIB_HEADER + blocks + _LAST_BLOCK + _joint_checksum(strips),
        b"IEND": b"",
    }
    return _PNG_SIGNATURE + b"".join(
        struct.pack(">I", len(body)) + kind + body + struct.pack(">I", isal_zlib.crc32(kind + body))
        for kind, body in chunks.items()
    )


def _joint_checksum(strips: Sequence[Strip]) -> bytes:
    """Adler-32 is a sum of the bytes and a sum of those sums, so it follows from its parts."""
    byte_sum, sum_of_sums = 1, 0
    for strip in strips:
        own_sum_of_sums, own_byte_sum = divmod(strip.checksum, 2**16)
        sum_of_sums += own_sum_of_sums + (byte_sum - 1) * (1 + strip.width) * strip.height
        byte_sum += own_byte_sum - 1
    return struct.pack(">HH", sum_of_sums % _ADLER_MODULUS, byte_sum % _ADLER_MODULUS)
