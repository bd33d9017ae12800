import json
import sys
from itertools import product
from pathlib import Path
from string import ascii_lowercase

import pytest

from bot import WordIndex, WordListError, find_shortest_ladder
from tests.facts import tells


def test_lists_folders_and_standard_input_merge(wordladder):
    Path("lists/more").mkdir(parents=True)
    Path("lists/a.txt").write_text("Cat\n")
    Path("lists/more/b.txt").write_text("cot\n")
    Path("lists/README.md").write_text("These are my lists.\n")
    Path("lists/.DS_Store").write_bytes(b"\0\0")
    Path("c.txt").write_text("cog\n")

    result = wordladder(
        "solve", "cat", "dog", "c.txt", "--words", "lists", "--words", "-", stdin="dog"
    )

    assert result.out == "3 steps, 1 shortest ladder\ncat → cot → cog → dog\n"
    assert wordladder("words", "lists", "c.txt").out == "cat\ncog\ncot\n"


def test_words_reports_what_it_skipped(wordladder):
    status, out, err = wordladder("words", "-", stdin="Ñu\nb52\nice age\nzoo\nant\n")

    assert (status, out) == (0, "ant\nzoo\nñu\n")
    first, second = err.splitlines()
    assert tells(first, "standard input", "1", "digit", '"b52"')
    assert tells(second, "standard input", "1", "space", '"ice age"')


def test_a_guessed_encoding_is_said(wordladder):
    Path("old.txt").write_bytes("café\naño".encode("cp1252"))
    result = wordladder("words", "old.txt")
    assert (result.out, "read it as Windows-1252" in result.err) == ("año\ncafé\n", True)
    assert '"café", "año"' in result.err


def test_the_built_in_tiers(wordladder):
    accepted = wordladder("words").out.split()
    everyday = set(wordladder("words", "--everyday").out.split())

    assert accepted == sorted(set(accepted))
    assert everyday < set(accepted)
    assert ("cold" in everyday, "wold" in everyday, "wold" in accepted) == (True, False, True)


def test_graph_is_node_link_json(wordladder):
    result = wordladder("graph", "--length", 3, "--words", "-", stdin="cot\ncat\nemu\ncold")
    assert json.loads(result.out) == {
        "nodes": [{"id": "cat"}, {"id": "cot"}, {"id": "emu"}],
        "links": [{"source": "cat", "target": "cot"}],
    }


def test_a_graph_loads_back_with_the_same_ladders(wordladder):
    exported = wordladder("graph", "--length", 4).out
    Path("four.json").write_text(exported)

    def ladders(*source):
        result = wordladder("solve", "ship", "dock", "--all", "--json", *source)
        return sorted(json.loads(result.out)["ladders"])

    assert ladders("--words", "four.json") == ladders()
    assert wordladder("graph", "--length", 4, "--words", "four.json").out == exported


def test_an_empty_folder_and_an_unused_length_are_named(wordladder):
    Path("empty").mkdir()
    [line] = wordladder("words", "empty").err.splitlines()
    assert tells(line, "empty", "folder", "no word lists")
    status, out, err = wordladder("graph", "--length", 2)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert tells(err, "no words", "2 letters")


@pytest.mark.parametrize("name", ["sgb-words.txt", "words.dat"])
def test_knuths_five_letter_words(wordladder, data, name):
    assert wordladder("graph", "--length", 5, "--stats", "--words", data / name).out == (
        "words: 5757\nedges: 14135\ncomponents: 853\nisolated: 671\n"
    )
    assert wordladder("solve", "chaos", "order", data / name).out.startswith("12 steps")
    assert wordladder("solve", "pound", "marks", data / name).status == 1


def test_enables_four_letter_words(wordladder, data):
    result = wordladder("graph", "--length", 4, "--stats", "--words", data / "enable1.txt")
    assert result.out.startswith("words: 3903\nedges: 21002\n")


def test_unixdict(wordladder, data):
    assert wordladder("solve", "boy", "man", data / "unixdict.txt").out.startswith("3 steps")
    assert wordladder("solve", "child", "adult", data / "unixdict.txt").status == 1


def test_counts_rank_familiarity(wordladder):
    def best(cog, dot):
        Path("n.csv").write_text(f"word,count\ndog,9\ncot,9\ncog,{cog}\ndot,{dot}\n")
        return wordladder("solve", "dog", "cot", "n.csv").out.split()[-3]

    assert (best(cog=1, dot=5), best(cog=5, dot=1)) == ("dot", "cog")


def test_the_tail_of_a_long_ranked_list_is_not_everyday(wordladder):
    ranked = ["".join(letters) for letters in product(ascii_lowercase, repeat=3)][::-1]
    lines = "".join(f"{word} {10**6 // rank}\n" for rank, word in enumerate(ranked, start=1))

    everyday = set(wordladder("words", "-", "--everyday", stdin=lines).out.split())

    assert set(ranked[:13_000]) < everyday < set(ranked[:15_000])


def test_an_ambiguous_list_is_settled_by_the_option_named(wordladder):
    Path("two.csv").write_text("id;en;es\n1;cat;gato\n2;cot;pato\n")

    refused = wordladder("solve", "gato", "pato", "two.csv")

    assert (refused.status, '"--column es"' in refused.err) == (2, True)
    assert "gato → pato" in wordladder("solve", "gato", "pato", "two.csv", "--column", "es").out
    assert WordIndex.read("two.csv", column="es").neighbors("gato") == ["pato"]
    with pytest.raises(WordListError, match="column='es'"):
        find_shortest_ladder("gato", "pato", "two.csv")


def test_a_list_that_is_too_dense_is_refused_before_it_is_indexed(wordladder):
    pairs = product(map(chr, range(0x4E00, 0x4E00 + 220)), repeat=2)
    result = wordladder("solve", "一一", "丁丁", "-", stdin="\n".join(map("".join, pairs)))

    assert result.status == 2
    assert tells(result.err, "too dense", "2-letter", "10,599,600")


def test_a_long_read_shows_progress_on_a_terminal_only(wordladder, monkeypatch):
    endings = map("".join, product(ascii_lowercase, repeat=3))
    Path("long.txt").write_text("".join(f"{'a' * 60}{ending}\n" for ending in endings))
    assert wordladder("words", "long.txt").err == ""

    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    assert "Reading long.txt" in wordladder("words", "long.txt").err
