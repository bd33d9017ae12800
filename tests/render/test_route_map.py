from io import BytesIO
from itertools import pairwise, product

from PIL import Image, ImageColor

from bot import WordIndex
from bot.engine.route_map import busiest, route_map, with_traffic
from bot.render.route_map import draw_route_map, map_notes
from bot.render.style import GOLD, TILE, font


def drawn(route):
    return Image.open(BytesIO(draw_route_map(route)))


def test_the_map_holds_every_step_of_every_ladder(english):
    solution = english.solve("cold", "warm")
    route = route_map(solution)

    assert set().union(*route.steps) == {s for x in solution.ladders() for s in pairwise(x)}
    assert not any("Too many" in note for note in map_notes(route))
    colours = {colour for _, colour in drawn(route).getcolors(2**16)}
    assert {ImageColor.getrgb(GOLD), ImageColor.getrgb(TILE)} <= colours


def test_too_many_ladders_are_capped_with_a_note():
    index = WordIndex(map("".join, product("ab", repeat=10)))
    route = route_map(index.solve("a" * 10, "b" * 10))

    assert map_notes(route)[-1] == f"Too many to draw: the best {route.shown} of 3,628,800"
    assert max(map(len, route.layers)) == 4
    assert drawn(route).width < 1000


def test_very_long_ladders_and_ladders_of_no_steps(english):
    assert drawn(route_map(english.solve("atlases", "cabaret"))).height < 3300
    assert drawn(route_map(english.solve("cold", "cold"))).height < 300


def test_the_font_has_accented_latin_greek_and_cyrillic():
    def glyph(letter):
        return bytes(font(20).getmask(letter))

    assert glyph("\uffff") not in map(glyph, "ñßłλж→")


def test_a_wide_map_is_narrowed_to_its_busiest_words_and_drawn_by_traffic(english):
    solution = english.solve("vend", "nice")
    ladders = [*solution.ladders()]
    whole = route_map(solution, across=60)
    shares = dict.fromkeys(pairwise(ladders[-1]), 0.9)
    narrow = busiest(with_traffic(whole, shares))

    assert max(map(len, narrow.layers)) <= 7 < max(map(len, whole.layers))
    for ladder in (whole.best, ladders[-1]):
        assert all(
            step in steps for step, steps in zip(pairwise(ladder), narrow.steps, strict=True)
        )
    quiet = with_traffic(narrow, dict.fromkeys(shares, 0.1))
    assert drawn(narrow).tobytes() != drawn(quiet).tobytes()
