from io import BytesIO

import pytest
from PIL import Image, ImageColor

from bot.features.play.rules.coach import Mark
from bot.render import board, style
from bot.render.board import Climb, draw_board, draw_side_by_side
from bot.render.chart import draw_bars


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


def test_the_palette_keeps_every_flat_colour_exact():
    climb = Climb(["cold", "cord", "word"], "warm", True, 0, [Mark(0), Mark(1)])
    image = opened(draw_board(climb)).convert("RGB")
    areas = {colour: area for area, colour in image.getcolors()}

    for name in ("BACKGROUND", "TILE", "TEXT", "FAINT", "GOLD", "GREEN", "RED"):
        assert areas.get(ImageColor.getrgb(getattr(style, name)), 0) > 50, name
    assert pixel(image, 3, 1, 30, 30) == ImageColor.getrgb(style.BACKGROUND)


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
