"""A game as tiles: the start at the top, the target at the foot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from threading import Lock
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from bot.engine.words import ENGLISH
from bot.locales import _, ngettext
from bot.render.palette import Pixels, blank, from_image, to_image
from bot.render.png import Strip, image_png, palette_png, strip_of
from bot.render.style import BACKGROUND, FAINT, GOLD, GREEN, RED, TEXT, TILE, font
from bot.sources.languages import shown_in_capitals

SIZE, GAP, MARGIN, GUTTER, HEADING = 60, 8, 20, 52, 48
PITCH = SIZE + GAP
OVERSAMPLE = 3
MAX_RUNGS = 8  # Discord shrinks a taller picture until it cannot be read.
MAX_RUNGS_IN_A_DUEL = 12
ROWS_REMEMBERED = 1000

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


class _Look(NamedTuple):
    fill: str
    ink: str
    outline: str | None = None


class _Row(NamedTuple):
    """Each tile is a letter, its look, and whether it is marked as changed."""

    tiles: tuple[tuple[str, _Look, bool], ...] = ()
    step: int = 0
    mark: int | None = None
    caption: str = ""


_PLAIN, _MATCHING = _Look(TILE, TEXT), _Look(GREEN, BACKGROUND)
_EMPTY, _HINTED = _Look(BACKGROUND, FAINT, TILE), _Look(BACKGROUND, TEXT, TEXT)
_TARGET = _Look(BACKGROUND, GREEN, GREEN)
# Each is a look, and whether the letter is marked as changed.
_KINDS_OF_TILE = [*product([_PLAIN, _MATCHING], [False, True]), (_TARGET, False)]
_tiles_by_letter: LRUCache[str, dict[tuple[_Look, bool], Pixels]] = LRUCache(200)


def has_tiles_for(words: Iterable[str], language: str) -> bool:
    """Whether a board of these words needs no new tile, and so takes under a millisecond."""
    letters = {""}.union(*(shown_in_capitals(word, language) for word in words))
    return all(letter in _tiles_by_letter for letter in letters)


def draw_board(climb: Climb) -> bytes:
    width = _width(climb)
    strips = [_strip(row, width) for row in _rows(climb, MAX_RUNGS)]
    return palette_png([_margin(width, MARGIN), *strips, _margin(width, MARGIN - GAP)])


def draw_side_by_side(named: Sequence[tuple[str, Climb]]) -> bytes:
    panels = [to_image(_duel_panel(climb)) for _name, climb in named]
    width, height = panels[0].width, max(panel.height for panel in panels)
    image = Image.new("RGB", (width * len(panels), HEADING + height), BACKGROUND)
    draw = ImageDraw.Draw(image)
    for index, ((name, _climb), panel) in enumerate(zip(named, panels, strict=True)):
        image.paste(panel, (index * width, HEADING))
        # The font has nothing past Cyrillic. The message's text has the name in full.
        label = "".join(c for c in name if c.isprintable() and c < "\u0500").strip()
        label = label or _("Player {number}", number=index + 1)
        label = label[: int(width / font(26).getlength("m")) - 2]
        draw.text(((index + 0.5) * width, HEADING), label, TEXT, font(26), anchor="ms")
    return image_png(image)


def _rows(climb: Climb, max_rungs: int) -> list[_Row]:
    rows = [_rung(climb, step) for step in range(len(climb.ladder))]
    if len(rows) > max_rungs:
        hidden = len(rows) - max_rungs + 1
        rows[1 : 1 + hidden] = [_Row(caption=ngettext("… {n} more …", "… {n} more …", hidden))]
    if climb.ladder[-1] == climb.target:
        return rows
    faces = shown_in_capitals(climb.target, climb.language)
    if climb.is_open:
        looks = [_HINTED if column == climb.hinted else _EMPTY for column in range(len(faces))]
        rows.append(_Row(tuple(("", look, False) for look in looks)))
    else:
        rows.append(_Row(caption=_("unfinished")))
    return [*rows, _Row(tuple((face, _TARGET, False) for face in faces))]


def _rung(climb: Climb, step: int) -> _Row:
    word, before = climb.ladder[step], climb.ladder[max(0, step - 1)]
    faces = shown_in_capitals(word, climb.language)
    tiles = tuple(
        (faces[at], _MATCHING if letter == climb.target[at] else _PLAIN, letter != before[at])
        for at, letter in enumerate(word)
    )
    return _Row(tiles, step, climb.marks[step - 1] if step and climb.marks else None)


def _width(climb: Climb) -> int:
    return 2 * (MARGIN + GUTTER) + len(climb.target) * PITCH - GAP


def _duel_panel(climb: Climb) -> Pixels:
    width = _width(climb)
    rows = [_pixels(row, width) for row in _rows(climb, MAX_RUNGS_IN_A_DUEL)]
    return np.vstack([blank(width, MARGIN), *rows, blank(width, MARGIN - GAP)])


@lru_cache(maxsize=ROWS_REMEMBERED)
def _strip(row: _Row, width: int) -> Strip:
    """A move adds one row to a board, and other players of the puzzle share many."""
    return strip_of(_pixels(row, width))


@lru_cache
def _margin(width: int, height: int) -> Strip:
    return strip_of(blank(width, height))


def _pixels(row: _Row, width: int) -> Pixels:
    """Draws a row with the gap below it."""
    pixels = blank(width, PITCH)

    def write(x: float, text: str, colour: str = FAINT, size: int = 24, lift: int = 0) -> None:
        label = _label(text, colour, size)
        tall, wide = label.shape
        left, top = round(x - wide / 2), (SIZE - tall) // 2 - lift
        pixels[top : top + tall, left : left + wide] = label

    for column, (face, look, is_changed) in enumerate(row.tiles):
        left = MARGIN + GUTTER + column * PITCH
        pixels[:SIZE, left : left + SIZE] = _tiles(face)[look, is_changed]
    if row.step:
        write(MARGIN + GUTTER / 2 - GAP, str(row.step))
    if row.mark is not None:
        write(width - MARGIN - GUTTER / 2 + GAP, *_MARKS[row.mark], size=40, lift=4)
    if row.caption:
        write(width / 2, row.caption)
    return pixels


@cached(_tiles_by_letter, key=lambda letter: letter, lock=Lock())
def _tiles(letter: str) -> dict[tuple[_Look, bool], Pixels]:
    """Draws every tile of a letter. With no letter, those are the ones of the rung to fill."""
    if not letter:
        return {(_EMPTY, False): _tile("", _EMPTY), (_HINTED, False): _tile("?", _HINTED)}
    return {kind: _tile(letter, *kind) for kind in _KINDS_OF_TILE}


def _tile(letter: str, look: _Look, is_changed: bool = False) -> Pixels:
    """Draws a tile large and then shrinks it, for smooth corners."""
    side, unit = SIZE * OVERSAMPLE, OVERSAMPLE
    tile = Image.new("RGB", (side, side), BACKGROUND)
    draw = ImageDraw.Draw(tile)
    draw.rounded_rectangle((0, 0, side - 1, side - 1), 9 * unit, look.fill, look.outline, 3 * unit)
    draw.text((side / 2, 42 * unit), letter, look.ink, font(36 * unit), anchor="ms")
    if is_changed:
        draw.rectangle((14 * unit, 48 * unit, side - 14 * unit, 53 * unit), look.ink)
    return from_image(tile.reduce(OVERSAMPLE))


@lru_cache(maxsize=256)
def _label(text: str, colour: str, size: int) -> Pixels:
    width, height = round(font(size).getlength(text)) + 2, size + 4
    label = Image.new("RGB", (width, height), BACKGROUND)
    ImageDraw.Draw(label).text((width / 2, height / 2), text, colour, font(size), anchor="mm")
    return from_image(label)
