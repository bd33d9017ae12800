"""Drawing the map of shortest ladders, from the start at the top to the end at the foot."""

from itertools import pairwise

from PIL import Image, ImageDraw

from bot.engine.route_map import RouteMap
from bot.engine.words import ARROW, clip
from bot.locales import _, amounts, ngettext
from bot.render.style import BACKGROUND, FAINT, GOLD, LINE, TEXT, TILE, as_png, font
from bot.sources.languages import shown, shown_in_capitals

# Drawn at twice the final size, because Pillow does not smooth lines.
OVERSAMPLE = 2
WORD_SIZE, TITLE_SIZE, NOTE_SIZE = 56, 64, 40
TILE_HEIGHT, TILE_PADDING, TILE_GAP = 96, 26, 32
ROW_HEIGHT, LINE_HEIGHT, MARGIN = 200, 60, 64
MAX_ROWS = 30
THINNEST_LINE, THICKEST_LINE = 3, 44


def draw_route_map(route: RouteMap, notes: list[str] | None = None) -> bytes:
    """A worker process does not know the reader's language, so it is given the `notes`."""
    rows = _visible_rows(len(route.layers))
    title = ARROW.join(
        clip(shown_in_capitals(route.layers[at][0], route.language)) for at in (0, -1)
    )
    notes = notes or map_notes(route)
    widest_word = max(font(WORD_SIZE).getlength(clip(w)) for i in rows for w in route.layers[i])
    tile_width = widest_word + 2 * TILE_PADDING
    width = 2 * MARGIN + max(
        max(map(len, route.layers)) * (tile_width + TILE_GAP) - TILE_GAP,
        font(TITLE_SIZE).getlength(title),
        *map(font(NOTE_SIZE).getlength, notes),
    )
    top = MARGIN + TITLE_SIZE + (len(notes) + 1) * LINE_HEIGHT + TILE_HEIGHT / 2
    height = top + (len(rows) - 1) * ROW_HEIGHT + TILE_HEIGHT / 2 + MARGIN

    def center(row: int, word: str) -> tuple[float, float]:
        layer = route.layers[row]
        offset = layer.index(word) - (len(layer) - 1) / 2
        return width / 2 + offset * (tile_width + TILE_GAP), top + rows.index(row) * ROW_HEIGHT

    image = Image.new("RGB", (round(width), round(height)), BACKGROUND)
    draw = ImageDraw.Draw(image)
    draw.text((width / 2, MARGIN), title, TEXT, font(TITLE_SIZE), anchor="mt")
    for line, note in enumerate(notes, start=1):
        baseline = MARGIN + TITLE_SIZE + line * LINE_HEIGHT
        draw.text((width / 2, baseline), note, FAINT, font(NOTE_SIZE), anchor="ms")

    for row, next_row in pairwise(rows):
        if next_row != row + 1:
            middle = width / 2, top + (rows.index(row) + 0.5) * ROW_HEIGHT
            draw.text(middle, "• • •", GOLD, font(WORD_SIZE), anchor="mm")
            continue
        best_step = tuple(route.best[row : next_row + 1])
        for step in sorted(route.steps[row], key=lambda step: (step == best_step, step)):
            (x1, y1), (x2, y2) = center(row, step[0]), center(next_row, step[1])
            thickness = _line_width(route, step, best_step)
            reach = TILE_HEIGHT / 2 - thickness / 2  # The tiles cover the line's corners.
            ends = x1, y1 + reach, x2, y2 - reach
            draw.line(ends, GOLD if step == best_step else LINE, thickness)

    for row in rows:
        for word in route.layers[row]:
            label = "?" if word.startswith("?") else shown(word, route.language)
            _draw_tile(draw, center(row, word), tile_width, label, is_best=word in route.best)

    return as_png(image.reduce(OVERSAMPLE))


def _line_width(route: RouteMap, step: tuple[str, str], best_step: tuple[str, ...]) -> int:
    if route.traffic:
        return round(THINNEST_LINE + route.traffic.get(step, 0) * (THICKEST_LINE - THINNEST_LINE))
    return 12 if step == best_step else 4


def _visible_rows(count: int) -> list[int]:
    if count <= MAX_ROWS:
        return list(range(count))
    return [*range(MAX_ROWS // 2), *range(count - MAX_ROWS // 2, count)]


def map_notes(route: RouteMap) -> list[str]:
    hidden_rows = max(0, len(route.layers) - MAX_ROWS)
    notes = [clip(route.options)] if route.options else []
    notes.append(f"{amounts.steps(len(route.steps))} · {amounts.shortest_ladders(route.count)}")
    if route.count > 1:
        notes.append(_("The most familiar is in gold"))
    if route.shown < route.count:
        notes.append(
            _(
                "Too many to draw: the best {shown:,} of {count:,}",
                shown=route.shown,
                count=route.count,
            )
        )
    if hidden_rows:
        notes.append(
            ngettext(
                "Too long to draw: {n} row left out",
                "Too long to draw: {n} rows left out",
                hidden_rows,
            )
        )
    return notes


def _draw_tile(
    draw: ImageDraw.ImageDraw, center: tuple[float, float], width: float, word: str, is_best: bool
) -> None:
    x, y = center
    box = x - width / 2, y - TILE_HEIGHT / 2, x + width / 2, y + TILE_HEIGHT / 2
    draw.rounded_rectangle(box, radius=20, fill=GOLD if is_best else TILE)
    draw.text(center, clip(word), BACKGROUND if is_best else TEXT, font(WORD_SIZE), anchor="mm")
