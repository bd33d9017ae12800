"""A game as tiles: the start at the top, the target at the foot."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from PIL import Image, ImageDraw

from bot.engine.words import ENGLISH
from bot.locales import _, ngettext
from bot.render.palette import Pixels, blank, from_image, to_image
from bot.render.png import image_png, palette_png
from bot.render.style import BACKGROUND, FAINT, GOLD, GREEN, RED, TEXT, TILE, font
from bot.wordfiles.languages import shown_in_capitals

SIZE, GAP, MARGIN, GUTTER, HEADING = 60, 8, 20, 52, 48
PITCH = SIZE + GAP
OVERSAMPLE = 3
MAX_RUNGS = 8  # Discord shrinks a taller picture until it cannot be read.
MAX_RUNGS_IN_A_DUEL = 12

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


_PLAIN, _MATCHING = _Look(TILE, TEXT), _Look(GOLD, BACKGROUND)
_EMPTY, _HINTED = _Look(BACKGROUND, FAINT, TILE), _Look(BACKGROUND, TEXT, TEXT)
_TARGET = _Look(BACKGROUND, GOLD, GOLD)
# Each is a look, and whether the letter is marked as changed.
_KINDS_OF_TILE = [*product([_PLAIN, _MATCHING], [False, True]), (_TARGET, False)]
_tiles_by_letter: LRUCache[str, dict[tuple[_Look, bool], Pixels]] = LRUCache(200)


def has_tiles_for(words: Iterable[str], language: str) -> bool:
    """Whether a board of these words needs no new tile, and so takes under a millisecond."""
    letters = {""}.union(*(shown_in_capitals(word, language) for word in words))
    return all(letter in _tiles_by_letter for letter in letters)


def draw_board(climb: Climb) -> bytes:
    return palette_png(_panel(climb, MAX_RUNGS))


def draw_side_by_side(named: Sequence[tuple[str, Climb]]) -> bytes:
    panels = [to_image(_panel(climb, MAX_RUNGS_IN_A_DUEL)) for _name, climb in named]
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


def _panel(climb: Climb, max_rungs: int) -> Pixels:
    ladder, target = climb.ladder, climb.target
    steps: list[int | None] = [*range(len(ladder))]
    if len(steps) > max_rungs:
        steps[1 : 2 - max_rungs] = [None]
    extra_rows = 0 if ladder[-1] == target else 2
    width = 2 * (MARGIN + GUTTER) + len(target) * PITCH - GAP
    height = 2 * MARGIN + (len(steps) + extra_rows) * PITCH - GAP
    pixels = blank(width, height)

    def put(row: int, column: int, letter: str, look: _Look, is_changed: bool = False) -> None:
        left, top = MARGIN + GUTTER + column * PITCH, MARGIN + row * PITCH
        pixels[top : top + SIZE, left : left + SIZE] = _tiles(letter)[look, is_changed]

    def write(row: float, x: float, text: str, colour: str = FAINT, size: int = 24) -> None:
        label = _label(text, colour, size)
        tall, wide = label.shape
        left, top = round(x - wide / 2), round(MARGIN + row * PITCH + (SIZE - tall) / 2)
        pixels[top : top + tall, left : left + wide] = label

    for row, step in enumerate(steps):
        if step is None:
            hidden = len(ladder) - len(steps) + 1
            write(row, width / 2, ngettext("… {n} more …", "… {n} more …", hidden))
            continue
        faces = shown_in_capitals(ladder[step], climb.language)
        for column, letter in enumerate(ladder[step]):
            is_changed = step > 0 and letter != ladder[step - 1][column]
            look = _MATCHING if letter == target[column] else _PLAIN
            put(row, column, faces[column], look, is_changed)
        if step:
            write(row, MARGIN + GUTTER / 2 - GAP, str(step))
        if step and climb.marks:
            write(
                row - 0.06,
                width - MARGIN - GUTTER / 2 + GAP,
                *_MARKS[climb.marks[step - 1]],
                size=40,
            )

    if extra_rows:
        row = len(steps)
        for column, letter in enumerate(shown_in_capitals(target, climb.language)):
            if climb.is_open:
                is_hinted = column == climb.hinted
                put(row, column, "", _HINTED if is_hinted else _EMPTY)
            put(row + 1, column, letter, _TARGET)
        if not climb.is_open:
            write(row, width / 2, _("unfinished"))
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
