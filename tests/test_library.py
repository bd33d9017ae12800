import gc
import math
import pickle
import subprocess
import sys
import tracemalloc
from collections import deque
from itertools import islice, product

import pytest

from bot import (
    LengthMismatchError,
    UnknownWordError,
    WordIndex,
    WordListError,
    find_shortest_ladder,
)

PETS = ["cat", "cot", "cog", "dog", "emu", "mouse"]


def test_dog_to_cat_has_exactly_two(english):
    solution = english.solve("dog", "cat")
    assert (solution.steps, solution.count) == (3, 2)
    assert [ladder[1] for ladder in solution.ladders()] == ["dot", "cog"]


def test_find_shortest_ladder_takes_a_path_or_an_iterable(tmp_path):
    path = tmp_path / "pets.txt"
    path.write_text("\n".join(PETS))
    with path.open() as lines:
        for wordlist in [path, str(path), PETS, iter(PETS), lines]:
            assert find_shortest_ladder("Cat", "DOG", wordlist) == ["cat", "cot", "cog", "dog"]
    for end in ["emu", "yak", "mouse", ""]:
        assert find_shortest_ladder("cat", end, PETS) == []
    assert find_shortest_ladder("cold", "warm", []) == []
    with pytest.raises(WordListError, match="No such file"):
        find_shortest_ladder("cat", "dog", tmp_path / "missing.txt")


def test_errors_name_the_words_and_survive_pickling():
    index = WordIndex(PETS)
    with pytest.raises(UnknownWordError) as unknown:
        index.neighbors("cta")
    with pytest.raises(LengthMismatchError, match="3 letters"):
        index.shortest("cat", "mouse")
    with pytest.raises(TypeError, match="iterable of words"):
        WordIndex("words.txt")

    copy = pickle.loads(pickle.dumps(unknown.value))
    assert (copy.word, copy.suggestions) == ("cta", ["cat"])


@pytest.mark.parametrize(
    "mistake",
    [
        lambda index: WordIndex([1, None]),
        lambda index: WordIndex([b"cat"]),
        lambda index: WordIndex.read("words.txt", encoding=8),
        lambda index: index.neighbors(None),
        lambda index: index.shortest("cat", 1),
        lambda index: index.solve(b"cat", "dog"),
        lambda index: index.solve("cat", "dog", avoid=[1]),
        lambda index: index.solve("cat", "dog", via=["cot"]),
        lambda index: find_shortest_ladder("cat", None, PETS),
    ],
)
def test_what_is_not_text_gets_a_plain_type_error(mistake):
    with pytest.raises(TypeError, match="must be a str, not"):
        mistake(WordIndex(PETS))


def test_no_ladder_and_no_steps():
    index = WordIndex(PETS)
    none, same = index.solve("cat", "emu"), index.solve("emu", "emu")

    assert (none.steps, none.count, none.best) == (None, 0, [])
    assert list(none.ladders()) == list(none.longer()) == index.shortest("cat", "emu") == []
    assert (same.steps, same.count, list(same.longer())) == (0, 1, [["emu"]])


@pytest.mark.parametrize(
    ("start", "end", "options", "reason"),
    [
        ("cat", "emu", {}, '"emu" has no neighbors'),
        ("cat", "ink", {}, '"ink" is in a group of 2 words with no link to "cat"'),
        ("cat", "dog", {"via": "emu"}, '"emu" has no neighbors'),
        ("cat", "dog", {"avoid": ["cot"]}, 'without the words to avoid, "cat" has no neighbors'),
        ("cat", "dog", {"avoid": "dog"}, '"dog" has to be in it, but is also a word to avoid'),
        ("cat", "cog", {"via": "dog"}, 'every way through "dog" would use a word twice'),
        ("cat", "cat", {"via": "cot"}, 'every way through "cot" would use a word twice'),
    ],
)
def test_the_reason_for_no_ladder(start, end, options, reason):
    solution = WordIndex([*PETS, "ink", "inn"]).solve(start, end, **options)
    assert solution.explain() == f'No ladder from "{start}" to "{end}": {reason}.'


def test_everyday_can_be_the_reason(english):
    assert "with everyday words only" in english.solve("zebra", "horse", everyday=True).explain()


def test_any_alphabet_case_and_accent_form():
    index = WordIndex(
        ["AN\u0303O", "ano", "Maße", "maßt", "КОТ", "кит", "日本", "日常", "İki", "ika"]
    )

    assert index.neighbors("año") == ["ano"]
    assert index.shortest("MAßE", "maßt") == ["maße", "maßt"]
    assert index.shortest("кот", "КИТ") == ["кот", "кит"]
    assert index.neighbors("日本") == ["日常"]
    assert index.neighbors("İKA") == ["iki"]
    assert "Ano" in index


def test_huge_counts_are_exact_and_their_ladders_lazy():
    index = WordIndex(map("".join, product("ab", repeat=14)))
    solution = index.solve("a" * 14, "b" * 14)

    assert solution.count == math.factorial(14)
    first = list(islice(solution.ladders(), 100))
    assert first == sorted(first)
    assert first[0][1] == "a" * 13 + "b"


def test_a_ladder_longer_than_the_recursion_limit():
    letters = [chr(0x4E00 + number) for number in range(800)]
    chain = [letters[(i + 1) // 2] + letters[i // 2] for i in range(1500)]
    assert list(WordIndex(chain).solve(chain[0], chain[-1]).ladders()) == [chain]


def test_longer_ends_when_both_words_sit_in_a_corner_of_a_large_graph():
    maze = ["".join(letters) for letters in product("abcde", repeat=4)]
    index = WordIndex([*maze, "aaax", "aayx", "azyx"])
    assert list(index.solve("aaax", "azyx").longer()) == [["aaax", "aayx", "azyx"]]


@pytest.mark.slow
def test_longer_does_not_grow_with_the_ladders_it_has_given():
    index = WordIndex(map("".join, product("abc", repeat=3)))
    ladders = index.solve("aaa", "ccc").longer()
    tracemalloc.start()
    deque(islice(ladders, 500), maxlen=0)
    gc.collect()
    early, _ = tracemalloc.get_traced_memory()
    deque(islice(ladders, 2500), maxlen=0)
    gc.collect()
    late, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert late - early < 50_000  # Keeping 2,500 ladders would take over 250,000 bytes.


def test_the_library_and_solve_leave_the_heavy_imports_alone():
    program = "import sys, bot.cli.app; bot.find_shortest_ladder('dog', 'cat'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "bot.library" in loaded
    assert not {"discord", "PIL", "pydantic", "rapidfuzz"} & set(loaded)


def test_an_index_has_a_length_and_yields_its_words():
    assert (len(WordIndex([*PETS, "CAT"])), [*WordIndex(PETS)]) == (6, sorted(PETS))
    assert (len(WordIndex([])), bool(WordIndex([]))) == (0, True)


def test_puzzles_are_fair_distinct_and_repeatable(english):
    puzzles = [*islice(english.puzzles(5, par=4, seed=1), 20)]
    assert puzzles == [*islice(english.puzzles(5, par=4, seed=1), 20)]
    assert len({frozenset([each.start, each.end]) for each in puzzles}) == 20
    assert {(each.par, english.solve(each.start, each.end).steps) for each in puzzles} == {(4, 4)}
    assert [*WordIndex(["emu"]).puzzles(3)] == []


@pytest.mark.filterwarnings("error")
def test_a_guessed_encoding_gives_a_warning_that_shows_its_words(tmp_path):
    path = tmp_path / "words.txt"
    path.write_bytes("größe\nbär\nschön\n".encode("cp1252"))
    with pytest.warns(UnicodeWarning, match='words.txt.*"größe".*encoding=') as caught:
        WordIndex.read(path)
    assert caught[0].filename == __file__
    assert "bär" in WordIndex.read(path, encoding="cp1252")
