"""The files in forms/ all hold the same seven words, and those named counts* the same counts."""

from pathlib import Path

import pytest

from bot.core.phrases import quoted
from bot.core.reader import ReadOptions, read_word_list

FORMS = sorted(Path(__file__).with_name("forms").iterdir())
COMMONEST_FIRST = ["word", "cold", "warm", "ox", "año", "straße", "café"]


def words(text, name="", **options):
    data = text if isinstance(text, bytes) else text.encode()
    return " ".join(read_word_list(data, name, ReadOptions(**options)).counts)


def report(text):
    return [line.render(quoted) for line in read_word_list(text.encode()).report()]


@pytest.mark.parametrize("path", FORMS, ids=lambda path: path.name)
def test_every_form_gives_the_same_words(path):
    found = read_word_list(path.read_bytes(), path.name)

    assert set(found.counts) == set(COMMONEST_FIRST)
    if path.name.startswith("counts"):
        assert sorted(found.counts, key=found.counts.get, reverse=True) == COMMONEST_FIRST
    else:
        assert set(found.counts.values()) == {0}


@pytest.mark.parametrize(
    "alphabet", ["кот кит", "οδος οδοί", "किताब कताब", "שלום חלום", "日本 日光"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32"])
def test_any_alphabet(alphabet, encoding):
    assert words(alphabet.upper().replace(" ", "\n").encode(encoding)) == alphabet


def test_knuths_format_ranks_by_its_marks_and_counts():
    text = "* From the Stanford GraphBase\naargh\nabaci+1\nabout*124,18\nabsit ,,2\n* End\n"
    assert read_word_list(text.encode()).counts == {
        "aargh": 0,
        "abaci": 11,
        "about": 242,
        "absit": 2,
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("word\nward\nwarm", "word ward warm"),
        ("Word\nward\nwarm\ncat", "ward warm cat"),
        ("word,ward\ncold,cord", "word ward cold cord"),
        ("word - a unit of language\nox - an animal", "word ox"),
        ("word\ta unit of language\nox\tan animal", "word ox"),
        ("word 12\nterm 7", "word term"),
        ("word,noun\nrun,verb", "word run"),
        ("word count\nox 12\ncat 7", "ox cat"),
        ("word,translation\ncat,gato\nox,buey", "cat ox"),
        ("Cold\n\ncord\ncard", "cold cord card"),
        ("cold cord\ncard ward", "cold cord card ward"),
        ("cat\nice cream\nhot dog\nox", "cat ox"),
        ("cat 5\nice cream 4\nox 1", "cat ox"),
        ("cold not warm, as ice is\ncord a thin rope\ncard a stiff paper", "cold cord card"),
        ("cat\ndog - a pet\nox 7\nemu, owl\nTotal: 5", "cat dog ox emu owl"),
        ('cat\t"a pet\ndog\ta pet\nox\tno pet', "cat dog ox"),
        ("cat,9\ndog,5\ntotal,1", "cat dog total"),
        ("-ing\ncat\ndog", "cat dog"),
        ("[animals]\ncat\ndog", "cat dog"),
        ("```\ncat\ndog\n```", "cat dog"),
        ("sep=:\nword:n\ncat:3", "cat"),
        ("300\n" + "Ox\n" * 1500 + "cat/S\n" * 50, "ox cat"),
        ("3\ncat\ndog\nox", "cat dog ox"),
        ('["cat", 7, null, true, "null"]', "cat null"),
        ('{"cat": 1, "words": 1, "ox": 1}', "cat words ox"),
        ('{"cat": ["a small pet"], "ox": ["a big beast"]}', "cat ox"),
        ('{"words": ["cat"]}', "cat"),
        ("año\nñu\nb\udcffd\nemú".encode(errors="surrogateescape"), "año ñu emú"),
    ],
)
def test_look_alikes(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize("text", ["1,cat\n2,horse\n3,ox", "cat,3\nhorse,5\nox,2"])
def test_numbering_and_lengths_are_not_counts(text):
    assert read_word_list(text.encode()).counts == {"cat": 0, "horse": 0, "ox": 0}


def test_what_is_skipped_is_counted_with_its_reason():
    entries = ["Pets", "", "cat", "dog", "emu", "owl", "k9", "b52", "u2", "r2", "ice age", "don't"]
    assert report("\n".join([*entries, "z" * 65])) == [
        'Skipped 4 (has a digit): "k9", "b52", "u2", …',
        'Skipped 1 (has a space): "ice age"',
        'Skipped 1 (has punctuation): "don\'t"',
        f'Skipped 1 (has over 64 letters): "{"z" * 39}…"',
        'Skipped 1 (is a title or a total): "Pets"',
    ]


def test_every_choice_that_was_made_is_said():
    assert "stems only" in report("2\ncat/S\nox")[0]
    assert report("id,word\n1,cat") == ['Read the words in column "word".']
    assert report('{"by": "me", "list": ["cat"]}') == ['Read the words under "list".']
    assert "--column word" in report("word\nward")[0]


@pytest.mark.parametrize(
    ("name", "size", "commonest"),
    [
        ("formats/en_50k.txt", range(46_000, 50_000), "you"),
        ("formats/1grams_english.csv", range(9_000, 10_000), "the"),
        ("formats/corpora-common.json", range(900, 1_000), "a"),
        ("words.dat", [5757], "which"),
    ],
)
def test_real_samples(data, name, size, commonest):
    counts = read_word_list((data / name).read_bytes(), name).counts
    assert len(counts) in size
    assert max(counts, key=counts.get) == commonest
