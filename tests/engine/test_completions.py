import pytest

from bot.engine.suggest import completions
from bot.sources.languages import CODES, built_in

PREFIXES = [
    "",
    "a",
    "aardvark",
    "xy",
    "zz",
    "ñ",
    "ü",
    "qui",
    ".",
    "a b",
    "# Mozilla Public License",
]


@pytest.mark.parametrize("code", CODES)
def test_completing_loads_no_words_and_finds_what_the_loaded_ones_give(code):
    fresh, loaded = built_in.__wrapped__(code), built_in.__wrapped__(code)
    for length in loaded.lengths:
        loaded.levels(length)

    for prefix in PREFIXES:
        for length in (None, 2, 8):
            assert completions(fresh, prefix, length, 25) == completions(loaded, prefix, length, 25)

    assert len(completions(fresh, "a", None, 25)) == 25
    assert fresh.footprint == 0
