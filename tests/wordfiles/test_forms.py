"""The files in forms/ all hold the same seven words, and those named counts* the same counts."""

from pathlib import Path

import pytest

from bot.wordfiles.formats import read_word_list
from bot.wordfiles.options import ReadOptions
from bot.wording.style import quoted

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
        ("word,synonyms\ncold,icy,chilly\nox\ncard,ticket", "cold ox card"),
        ("word,next\ncold,bold\ncord,lord\ncard,hard", "cold cord card"),
        ("Front\tBack\ncold\tnot warm\nox\ta beast", "cold ox"),
        ("•\tcold\n•\tcord\n•\tcard", "cold cord card"),
        ("cold\tn\ncord\tn\ncard\tv", "cold cord card"),
        ("cold,N/A\ncord,4\ncard,3\nox,9", "cold cord card ox"),
        ("level\tflat surface\nox\ta beast", "level ox"),
        ("Title: Words\nAuthor: me\n\ncold, cord, ox", "cold cord ox"),
        ("Animals\n\ncat, dog, sea lion, ox", "cat dog ox"),
        ("Animals\n1. Cat\n2. Ox\n3. Emu", "cat ox emu"),
        ("Pets\ncat\ndog\nemu\nowl\nyak", "cat dog emu owl yak"),
        ("cold (adj), cord (n)\nox (n), emu (n)", "cold cord ox emu"),
        ("cold:5,cord:4,ox:3", "cold cord ox"),
        ("1. cold\t3. ox\n2. cord\t4. emu", "cold ox cord emu"),
        ("/*\nCopyright\n*/\n#2024 edition\ncat\nPage 3\nox ; note\nemu\nowl", "cat ox emu owl"),
        ("**cold** - not warm\n**ox** - a beast", "cold ox"),
        ("- [ ] cold\n1- ox\n➤ emu", "cold ox emu"),
        ('word\tdef\ncold\t"icy\ncord\trope\nox\t5"', "cold cord ox"),
        ("[cold, cord, ox]", "cold cord ox"),
        ('[{"name": "pets", "words": ["cat"]}, {"name": "farm", "words": ["ox"]}]', "cat ox"),
        ('{"words": {"cat": "a pet", "ox": "a beast"}}', "cat ox"),
        ('{"words": "cat, ox, emu"}', "cat ox emu"),
        ('{"0": "cat", "1": "ox"}', "cat ox"),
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


@pytest.mark.parametrize(
    "text",
    ["1,cat\n2,horse\n3,ox", "cat,3\nhorse,5\nox,2", "101 cat\n102 horse\n103 ox"],
)
def test_numbering_and_lengths_are_not_counts(text):
    assert read_word_list(text.encode()).counts == {"cat": 0, "horse": 0, "ox": 0}


@pytest.mark.parametrize(
    "text",
    [
        "word,Frequency rank\nemu,3\ncat,1\nox,2",
        "1\tcat\t900\n2\tox\t500\n2\temu\t499",
        "emu,80\ncat,1,200\nox,900",
        "emu 800\ncat 1.2M\nox 900k",
        "80 emu\n7,427 cat\n1,200 ox",
        "emu [80]\ncat [742]\nox [120]",
        "word,n,frequency\nemu,3,1\ncat,3,9\nox,2,5",
        "emu,\ncat,-2.5\nox,-4\nCat,-9",
        "my words\nemu 1\ncat 9\nox 5",
        "Top 100 words\nemu 1\ncat 9\nox 5",
        '{"word": {"0": "emu", "1": "cat", "2": "ox"}, "count": {"0": 1, "1": 9, "2": 5}}',
    ],
)
def test_counts_however_they_are_written(text):
    counts = read_word_list(text.encode()).counts
    assert counts.keys() == {"cat", "ox", "emu"}
    assert counts["cat"] > counts["ox"] > counts["emu"]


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
