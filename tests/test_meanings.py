"""The committed meanings, and the build that makes them."""

import json
import re
import subprocess
import sys

import pytest

from bot.engine.query import Query
from bot.engine.route_map import route_map
from bot.engine.solver import Solution
from bot.sources.languages import english
from bot.sources.meanings import LENGTHS, meaning_of
from wordlists.meanings.__main__ import FOLDER, SOURCES


def lines_of(path):
    return [line for line in path.read_text("ascii").splitlines() if not line.startswith("#")]


@pytest.mark.parametrize("length", LENGTHS)
def test_every_meaning_is_a_short_plain_line_with_no_rude_word(length):
    lines = lines_of(FOLDER / f"{length:02}.txt")
    rude = english().blocked | english().quiet
    form = re.compile(rf"[a-z]{{{length}}}\t[^][*_~`|<>@#&\\\t]{{3,100}}")

    assert len(lines) > 500
    assert [line for line in lines if not form.fullmatch(line)] == []
    assert [line for line in lines if rude.intersection(re.findall(r"\w+", line.lower()))] == []


@pytest.mark.parametrize(
    ("word", "fact"),
    [
        ("taco", "tortilla"),  # WordNet's first sense is a slur.
        ("bort", "diamonds"),  # Only GCIDE has it.
        ("hest", "(archaic) command"),
        ("eel", "fishes"),  # WordNet has the food first.
        ("duck", "bird"),  # A verdict chooses the sense, and its plural follows.
        ("ducks", "plural of duck: small wild"),
        ("geese", "plural of goose"),
        ("hoped", "past tense of hope"),
        ("hopped", "past tense of hop:"),
    ],
)
def test_a_word_has_its_usual_sense(word, fact):
    assert fact in meaning_of(word, "en")


@pytest.mark.parametrize("word", ["hag", "hags", "mickey", "woldd", "wol", "", "a\tb", "ladders"])
def test_unfit_senses_and_other_text_have_no_meaning(word):
    assert meaning_of(word, "en") is None


@pytest.mark.slow
def test_two_thirds_of_the_rare_words_on_a_years_maps_have_a_meaning():
    command = ["puzzle", "--series", "--count", "365", "--seed", "1", "--json"]
    year = json.loads(subprocess.check_output([sys.executable, "-m", "bot", *command]))
    maps = [route_map(Solution(english(), Query(day["start"], day["end"]))) for day in year]
    words = [word for each in maps for layer in each.layers for word in layer]
    meanings = [meaning_of(word, "en") for word in words if not english().is_everyday(word)]

    assert len(meanings) > 500
    assert meanings.count(None) <= len(meanings) / 3


@pytest.mark.slow
@pytest.mark.skipif(
    not all(path.exists() for path in SOURCES), reason="WordNet or GCIDE is not installed"
)
def test_the_committed_meanings_are_what_the_script_builds(tmp_path):
    subprocess.run([sys.executable, "-m", "wordlists.meanings", "--output", tmp_path], check=True)
    committed = {path.name: path.read_bytes() for path in FOLDER.glob("??.txt")}
    built = {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    assert [name for name in {*committed, *built} if committed.get(name) != built.get(name)] == []
