"""A game as tiles: the start at the top, the target at the foot.

A board is drawn for every move, so it is a palette image, which encodes faster than RGB.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

from bot.engine.words import ENGLISH
from bot.locales import _, ngettext
from bot.render.style import BACKGROUND, FAINT, GOLD, GREEN, RED, TEXT, TILE, as_png, drawable, font
from bot.sources.languages import shown_in_capitals

SIZE, GAP, MARGIN, GUTTER, HEADING = 60, 8, 20, 52, 48
PITCH = SIZE + GAP
OVERSAMPLE = 3
MAX_RUNGS = 8  # Discord shrinks a taller picture until it cannot be read.
MAX_RUNGS_IN_PLAY = 3  # The menus and buttons below must fit a phone too.
MAX_RUNGS_IN_A_DUEL = 12
SHADES = 16  # How many the palette has between two colours that meet at a smoothed edge.

# The key is how a step changed the distance to the target.
_MARKS = {-1: ("■", GREEN), 0: ("●", GOLD), 1: ("▼", RED)}


@dataclass(frozen=True, slots=True)
class Climb:
    """A ladder to draw. `hinted` indexes the letter to change next; `marks` rate each step."""

    ladder: Sequence[str]
    target: str
    is_open: bool = False
    hinted: int | None = None
    marks: Sequence[int] = ()
    language: str = ENGLISH


class _TileStyle(NamedTuple):
    fill: str
    ink: str
    outline: str | None = None


class _Row(NamedTuple):
    """Each tile is a letter, its style, and whether it is marked as changed."""

    tiles: tuple[tuple[str, _TileStyle, bool], ...] = ()
    step: int = 0
    mark: int | None = None
    caption: str = ""


_PLAIN, _MATCHING = _TileStyle(TILE, TEXT), _TileStyle(GREEN, BACKGROUND)
_EMPTY, _HINTED = _TileStyle(BACKGROUND, FAINT, TILE), _TileStyle(BACKGROUND, TEXT, TEXT)
_TARGET = _TileStyle(BACKGROUND, GREEN, GREEN)


def draw_board(climb: Climb) -> bytes:
    return as_png(_board(climb, MAX_RUNGS_IN_PLAY if climb.is_open else MAX_RUNGS))


def draw_side_by_side(named: Sequence[tuple[str, Climb]]) -> bytes:
    panels = [_board(climb, MAX_RUNGS_IN_A_DUEL) for _name, climb in named]
    width, height = panels[0].width, max(panel.height for panel in panels)
    image = Image.new("RGB", (width * len(panels), HEADING + height), BACKGROUND)
    draw = ImageDraw.Draw(image)
    for index, ((name, _climb), panel) in enumerate(zip(named, panels, strict=True)):
        image.paste(panel, (index * width, HEADING))
        label = drawable(name) or _("Player {number}", number=index + 1)
        label = label[: int(width / font(26).getlength("m")) - 2]
        draw.text(((index + 0.5) * width, HEADING), label, TEXT, font(26), anchor="ms")
    return as_png(image)


def _rows(climb: Climb, max_rungs: int) -> list[_Row]:
    rows = [_rung(climb, step) for step in range(len(climb.ladder))]
    if len(rows) > max_rungs:
        hidden = len(rows) - max_rungs + 1
        rows[1 : 1 + hidden] = [_Row(caption=ngettext("… {n} more …", "… {n} more …", hidden))]
    if climb.ladder[-1] == climb.target:
        return rows
    letters = shown_in_capitals(climb.target, climb.language)
    if climb.is_open:
        hinted, empty = ("?", _HINTED, False), ("", _EMPTY, False)
        rows.append(
            _Row(tuple(hinted if at == climb.hinted else empty for at in range(len(letters))))
        )
    else:
        rows.append(_Row(caption=_("unfinished")))
    return [*rows, _Row(tuple((letter, _TARGET, False) for letter in letters))]


def _rung(climb: Climb, step: int) -> _Row:
    word, before = climb.ladder[step], climb.ladder[max(0, step - 1)]
    letters = shown_in_capitals(word, climb.language)
    tiles = tuple(
        (letters[at], _MATCHING if letter == climb.target[at] else _PLAIN, letter != before[at])
        for at, letter in enumerate(word)
    )
    return _Row(tiles, step, climb.marks[step - 1] if step and climb.marks else None)


def _board(climb: Climb, max_rungs: int) -> Image.Image:
    rows = _rows(climb, max_rungs)
    width = 2 * (MARGIN + GUTTER) + len(climb.target) * PITCH - GAP
    image = _blank(width, 2 * MARGIN + len(rows) * PITCH - GAP)

    def write(label: Image.Image, x: float, top: int) -> None:
        image.paste(label, (round(x - label.width / 2), top + (SIZE - label.height) // 2))

    for index, row in enumerate(rows):
        top = MARGIN + index * PITCH
        for column, tile in enumerate(row.tiles):
            image.paste(_tile(*tile), (MARGIN + GUTTER + column * PITCH, top))
        if row.step:
            write(_label(str(row.step)), MARGIN + GUTTER / 2 - GAP, top)
        if row.mark is not None:
            write(_label(*_MARKS[row.mark], size=40), width - MARGIN - GUTTER / 2 + GAP, top - 4)
        if row.caption:
            write(_label(row.caption), width / 2, top)
    return image


@lru_cache(maxsize=1024)
def _tile(letter: str, style: _TileStyle, is_changed: bool) -> Image.Image:
    """Draws a tile large and then shrinks it, for smooth corners."""
    side, unit = SIZE * OVERSAMPLE, OVERSAMPLE
    tile = Image.new("RGB", (side, side), BACKGROUND)
    draw = ImageDraw.Draw(tile)
    draw.rounded_rectangle(
        (0, 0, side - 1, side - 1), 9 * unit, style.fill, style.outline, 3 * unit
    )
    draw.text((side / 2, 42 * unit), letter, style.ink, font(36 * unit), anchor="ms")
    if is_changed:
        draw.rectangle((14 * unit, 48 * unit, side - 14 * unit, 53 * unit), style.ink)
    return _in_palette(tile.reduce(OVERSAMPLE))


@lru_cache(maxsize=256)
def _label(text: str, colour: str = FAINT, size: int = 24) -> Image.Image:
    width, height = round(font(size).getlength(text)) + 2, size + 4
    label = Image.new("RGB", (width, height), BACKGROUND)
    ImageDraw.Draw(label).text((width / 2, height / 2), text, colour, font(size), anchor="mm")
    return _in_palette(label)


def _in_palette(image: Image.Image) -> Image.Image:
    return image.quantize(palette=_blank(1, 1), dither=Image.Dither.NONE)


def _blank(width: int, height: int) -> Image.Image:
    image = Image.new("P", (width, height))
    image.putpalette(_palette())
    return image


@cache
def _palette() -> bytes:
    """Returns the RGB values of all of a board's colours, the background first."""
    edges = [*((BACKGROUND, ink) for ink in (TEXT, FAINT, GOLD, GREEN, RED)), (TILE, TEXT)]
    return bytes(
        round(first + (last - first) * shade / (SHADES - 1))
        for edge in edges
        for shade in range(SHADES)
        for first, last in zip(*map(ImageColor.getrgb, edge), strict=True)
    )
