import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from tests.facts import tells

COMMAND = [sys.executable, "-m", "bot"]


def test_the_best_ladder_as_plain_text(wordladder):
    assert wordladder("solve", "COLD,", "Warm") == (
        0,
        "4 steps, 7 shortest ladders\ncold → cord → card → ward → warm\n",
        "",
    )


def test_json(wordladder):
    both = [["dog", "dot", "cot", "cat"], ["dog", "cog", "cot", "cat"]]
    facts = {"start": "dog", "end": "cat", "steps": 3, "count": 2}

    def solved(*options):
        return json.loads(wordladder("solve", "dog", "cat", "--json", *options).out)

    assert solved() == solved("--all", "--limit", 1) == {**facts, "ladders": both[:1]}
    assert solved("--all") == solved("--limit", 10**30) == {**facts, "ladders": both}
    longer = solved("--longer")
    assert (longer["count"], longer["ladders"][:2]) == (2, both)
    assert [len(ladder) for ladder in longer["ladders"]] == [4] * 2 + [5] * 18
    assert len(solved("--longer", "--limit", 50)["ladders"]) == 50


def test_longer_ladders_are_headed_by_their_length(wordladder):
    lines = wordladder("solve", "dog", "cat", "--longer", "--limit", 3).out.splitlines()
    assert lines[3:5] == ["", "4 steps"]


def test_options_reach_the_solver(wordladder, english):
    options = ["--everyday", "--edits", "--avoid", "cord,card", "--avoid", "crod", "--via", "word"]
    result = wordladder("solve", "cold", "warmer", "--json", *options)
    expected = english.solve(
        "cold", "warmer", everyday=True, edits=True, avoid=["cord", "card"], via="word"
    )
    assert json.loads(result.out)["ladders"] == [expected.best]
    assert tells(result.err, '"crod"', "word list")


def test_no_ladder_exits_1_and_says_why(wordladder):
    result = wordladder("solve", "emoji", "water", "--json", "--image", "map.png")

    assert result.status == 1
    [why] = result.err.splitlines()
    assert tells(why, "No ladder", '"emoji"', '"water"', '"emoji"', "no neighbors")
    assert json.loads(result.out) == {
        "start": "emoji",
        "end": "water",
        "steps": None,
        "count": 0,
        "ladders": [],
    }
    assert not Path("map.png").exists()


@pytest.mark.parametrize(
    ("arguments", "facts"),
    [
        (["wrold", "hello"], ['"wrold"', '"world"']),
        (["at", "it"], ["3 to 16"]),
        (["cold", "warmer"], ['"cold"', "4", '"warmer"', "6"]),
        (["cold", "warm", "--via", "hot"], ['"hot"', "3"]),
        (["", "warm"], ["need a word", "start"]),
        (["\x1b[2Jcold", "warm"], ['"\ufffd[2jcold"', "word list"]),
        (["cold", "warm", "missing.txt"], ["missing.txt", "No such file"]),
        (["cold", "warm", ""], ["path", "empty"]),
        (["cold", "to", "warm"], ["third argument", "word list"]),
        (["cold", "warm", "--via", "ward", "--via", "word"], ["one word", "via"]),
        (["cold", "warm", "--image", "-"], ["file name"]),
        (["cold", "warm", "--image", "map.svg"], ["map.png"]),
        (["cold", "warm", "--image", "."], ["Cannot write ."]),
        (["cold", "warm", "--image", "missing/map.png"], ["Cannot write", "missing/map.png"]),
    ],
)
def test_bad_input_exits_2_with_one_line(wordladder, arguments, facts):
    status, out, err = wordladder("solve", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert tells(err, *facts)


def test_image(wordladder):
    assert wordladder("solve", "cold", "warm", "--image", "map.png").status == 0
    assert Image.open("map.png").format == "PNG"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("no_color", "coloured"), [("", 3), ("1", 0)])
def test_a_terminal_shows_each_changed_letter_in_colour(no_color, coloured):
    screen, terminal = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    subprocess.run([*COMMAND, "solve", "dog", "cat"], stdout=terminal, env=environment, check=True)
    shown = os.read(screen, 1000).decode()
    os.close(screen)
    os.close(terminal)

    assert shown.count("\x1b[32m") == coloured
    assert ("do\x1b[32m\x1b[1m\x1b[4mt\x1b[0m" in shown) == bool(coloured)


def test_an_endless_listing_streams_and_ends_quietly_with_its_reader():
    arguments = ["solve", "cold", "warm", "--longer", "--limit", str(10**12)]
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    with subprocess.Popen(
        [*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, env=environment
    ) as process:
        process.stdout.readline()
        assert process.stdout.readline().decode() == "cold → cord → card → ward → warm\n"
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (0, b"")


def test_the_answer_is_the_same_whatever_the_hash_seed():
    arguments = ["solve", "frag", "areg", "--via", "twig", "--longer", "--limit", "5"]
    outputs = {
        subprocess.check_output([*COMMAND, *arguments], env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "123"
    }
    assert len(outputs) == 1


def test_another_language_is_shown_with_its_accents_but_for_json(wordladder, tmp_path):
    assert wordladder("solve", "CAFE", "cage", "--language", "fr").out.endswith("café → cage\n")
    found = json.loads(wordladder("solve", "café", "cage", "--language", "FR", "--json").out)
    assert found["ladders"] == [["cafe", "cage"]]
    assert "niña\n" in wordladder("neighbors", "niño", "--language", "es").out
    assert " → " in wordladder("puzzle", "--language", "pt").out
    assert wordladder("graph", "--length", 3, "--stats", "--language", "de").out.startswith("words")

    (path := tmp_path / "words.txt").write_text("Fuß\nfuss\nnüsse\ncafé\n")
    assert wordladder("words", path, "--language", "de").out == "cafe\nfuss\nnüsse\n"
    assert "'de'" in wordladder("words", "--language", "xx").err
