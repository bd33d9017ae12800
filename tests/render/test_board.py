import zlib
from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageColor

from bot.features.play.rules.coach import Mark
from bot.render import board, palette, style
from bot.render.board import Climb, draw_board, draw_side_by_side
from bot.render.chart import draw_bars
from bot.render.png import palette_png, strip_of


def opened(png):
    return Image.open(BytesIO(png))


def pixel(image, row, column, x, y):
    left, top = board.MARGIN + board.GUTTER + column * board.PITCH, board.MARGIN + row * board.PITCH
    return image.getpixel((left + x, top + y))


def contrast(*colours):
    """As WCAG defines it. It depends on lightness alone."""

    def luminance(colour):
        linear = [((c / 255 + 0.055) / 1.055) ** 2.4 for c in ImageColor.getrgb(colour)]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def test_matching_letters_are_green_and_the_changed_one_is_underlined():
    image = opened(draw_board(Climb(["cold", "cord"], "warm", is_open=True)))
    assert not image.has_transparency_data
    image = image.convert("RGB")
    green, tile, dark = map(ImageColor.getrgb, [style.GREEN, style.TILE, style.BACKGROUND])

    assert [pixel(image, 1, column, 6, 30) for column in range(4)] == [tile, tile, green, tile]
    assert [pixel(image, 1, column, 30, 50) for column in range(4)] == [tile, tile, dark, tile]
    assert pixel(image, 3, 0, 1, 30) == green  # The target's outline, below the row to fill.


@pytest.mark.parametrize(("width", "height", "strips"), [(9, 5, 1), (9, 5, 5), (700, 600, 7)])
def test_a_png_holds_exactly_its_pixels_and_its_checksums_are_right(width, height, strips):
    pixels = np.random.default_rng(1).integers(0, 7 * palette.SHADES, (height, width), np.uint8)
    png = palette_png([*map(strip_of, np.array_split(pixels, strips))])

    opened(png).verify()
    # Pillow stops at the last pixel, so only zlib checks the end of the stream.
    assert len(zlib.decompress(png.partition(b"IDAT")[2][:-16])) == (1 + width) * height
    assert opened(png).size == (width, height)
    assert opened(png).convert("RGB").tobytes() == palette.to_image(pixels).tobytes()


def test_nothing_depends_on_hue():
    assert contrast(style.GREEN, style.TILE) > 4.5
    assert contrast(style.TEXT, style.TILE) > 7
    assert min(contrast(ink, style.BACKGROUND) for ink in (style.GREEN, style.FAINT)) > 7
    marked = [opened(draw_board(Climb(["cot", "cat"], "cat", marks=[mark]))) for mark in Mark]
    assert (
        len({image.convert("L").point(lambda v: 255 * (v > 90)).tobytes() for image in marked}) == 3
    )


@pytest.mark.parametrize("letters", [3, 8])
@pytest.mark.parametrize("rungs", [2, 8, 9, 51])
def test_any_board_fits_a_phone(letters, rungs):
    ladder = ["ñжß"[step % 3] + "a" * (letters - 1) for step in range(rungs)]
    climb = Climb(ladder, "z" * letters, True, 0, [Mark.LEVEL] * (rungs - 1))

    assert max(opened(draw_board(climb)).size) <= 720
    assert opened(draw_side_by_side([("日本", climb), ("x" * 32, climb)])).height < 1100


@pytest.mark.parametrize("count", [0, 1, 1_000_000])
def test_the_longest_bar_leaves_room_for_its_number(count):
    image = opened(draw_bars("Steps", {"par": count, "gave up": 0}))
    edge = image.crop((image.width - 20, 0, image.width, image.height))
    assert [colour for _, colour in edge.getcolors()] == [ImageColor.getrgb(style.BACKGROUND)]
