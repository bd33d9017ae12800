import gzip
import json
import math
import pickle
import re
from contextlib import suppress
from dataclasses import replace
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bot.engine.limits import LOCAL, MEGABYTE
from bot.engine.words import is_plain_word, normalize
from bot.errors import WordListError
from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.formats import read_word_list
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.report import Reason
from bot.wording.errors import explain
from bot.wording.style import COMMAND_LINE
from tests.wordfiles.test_forms import FORMS, words

SMALL = replace(LOCAL, size=MEGABYTE, words=3)


def zipped(name, content):
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


def workbook(**sheets):
    book = Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := BytesIO())
    return file.getvalue()


def refusal(data, **options):
    with pytest.raises(WordListError) as caught:
        words(data, **options)
    assert "\n" not in str(caught.value)
    return explain(caught.value, COMMAND_LINE)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (workbook(), "is empty"),
        (b"# nothing\n", "holds no words"),
        (b"[]", "holds no words"),
        (b"12\n34\n", '"12" has a digit'),
        (b"1,2\n3,4\n", "no column holds plain words"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "not a text file"),
        (b"\0\0\0\x18ftypheic\0\0\0\0", "not a text file"),
        (b"\0\0\0\x1cftypavif\0\0\0\0", "not a text file"),
        (b"%PDF-1.7\nobj\nendobj\n", "not a text file"),
        (b"\x7fELF\2\1\1\0\0\0\0", "not a text file"),
        (b"<!DOCTYPE html>\n<p>\ncat\n</p>", "a web page"),
        (b"{\\rtf1 cat}", "rich text"),
        (gzip.compress(b"cat\ndog")[:-6], "cut short"),
        (zipped("words.txt", "cat"), "not .xlsx"),
        (zipped("xl/workbook.xml", "<"), "damaged"),
        (b'[\n"cat",\n"do', "not valid at line 3"),
        (b'{"a": ["cat", "ox"],\n"b": ["emu", "ya', "not valid at line 2"),
        (b"const words = [\n'cat',\n'ox',\n'em", "not valid at line 4"),
        (b"[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_word_list_is_refused_in_one_line(data, cause):
    assert cause in refusal(data)


@pytest.mark.parametrize(
    ("data", "choices"),
    [
        (
            "english,spanish\ncat,gato\nhorse,caballo",
            {"english": "cat horse", "spanish": "gato caballo"},
        ),
        ("id,en,es\n1,cat,gato\n2,ox,buey", {"en": "cat ox", "all": "cat gato ox buey"}),
        ('[{"en": "cat", "es": "gato"}]', {"en": "cat", "es": "gato"}),
        (
            '{"answers": ["cat"], "allowed": ["ox"]}',
            {"answers": "cat", "all": "cat ox", "keys": "answers allowed"},
        ),
        ('{"list": ["cat"], "stopwords": ["the"]}', {"list": "cat"}),
        ('{"cat": ["puss"], "ox": [], "emu": []}', {"keys": "cat ox emu"}),
        ("cold\tchilly\ncord\trope\nox", {"1": "cold cord ox"}),
        ("No,Word,No,Word\n1,cat,2,ox", {"2": "cat", "all": "cat ox"}),
        ("pets: cat, dog\nfarm: ox, hen", {"1": "pets farm", "2": "cat dog ox hen"}),
        (
            "ice cream\nhot dog\nsea lion\nbald eagle\nox",
            {"1": "ice hot sea bald ox", "lines": "ox"},
        ),
        (
            "My list\ncoffin paul\nloan solved\nshare pages\nthieves",
            {"all": "coffin paul loan solved share pages thieves"},
        ),
        *[
            (program, {"allowed": "emu yak owl", "all": "cat ox emu yak owl"})
            for program in (
                "const w = {\n  words: ['cat', 'ox'],\n  allowed: ['emu', 'yak', 'owl'],\n}\nf(w)",
                'char answers[N][4] = {"cat", "ox"};\nchar *allowed[] = {"emu", "yak", "owl"};',
                'var answers []string = []string{"cat", "ox"}\n'
                'var allowed []string = []string{"emu", "yak", "owl"}',
                "answers = %w[cat ox]\nallowed = %w[emu yak owl]",
            )
        ],
        ("a1\nb2\nc3\nd4\nox", {"lines": "ox"}),
        (workbook(one=[["cat"]], two=[["ox"], [True]]), {"one": "cat", "two": "ox true"}),
        (
            "const answers = ['cat', 'ox'];\nconst allowed = ['emu', 'yak'];",
            {"answers": "cat ox", "all": "cat ox emu yak"},
        ),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else None,
)
def test_an_ambiguous_file_names_the_option_that_settles_it(data, choices):
    offered = {value: option for option, value in re.findall(r'"--(\w+) (.+?)"', refusal(data))}
    for value, expected in choices.items():
        assert words(data, **{offered[value]: value}) == expected


@pytest.mark.parametrize("fault", Fault)
def test_every_fault_is_worded_and_survives_pickling(fault):
    error = UnreadableError(fault, "text", ["one", "two"], 3, Reason.DIGIT, file_name="a.txt")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)
    assert str(error).endswith(".")
    assert str(error).startswith("Cannot read a.txt: ") or fault is Fault.EMPTY_PATH


def test_an_error_with_no_file_name_is_only_its_cause():
    assert refusal(b"") == "it is empty."
    assert str(WordListError("text")) == "text"


def test_a_sheet_of_notes_is_passed_over():
    assert words(workbook(about=[["These are my words."]], list=[["cat"], ["ox"]])) == "cat ox"


def test_a_header_is_never_a_word():
    assert "no rows below it" in refusal("word,count\n", name="a.csv")
    assert "no rows below it" in refusal("word,count\n")
    assert "holds no words" in refusal("word\n", name="a.csv")
    assert words("word,\ncat,\nox,\n", name="a.csv") == "cat ox"


def test_one_row_of_words_is_no_header_though_some_could_be():
    assert words("cat,level,ox,score,emu", name="a.csv") == "cat level ox score emu"


def test_an_option_that_fits_nothing_is_named():
    assert 'no column "mot". Its columns are "word", "n"' in refusal("word,n\ncat,1", column="mot")
    assert 'no column "mot"' in refusal("cat\ndog", column="mot")
    assert '"klingon" is not an encoding' in refusal("cat", encoding="klingon")
    assert 'no sheet "three"' in refusal(workbook(one=[["cat"]]), sheet="three")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"a" * (MEGABYTE + 1), "it is more than 1 MB"),
        (gzip.compress(b"a" * (MEGABYTE + 1)), "unpacks to more than 1 MB"),
        (zipped("xl/workbook.xml", "a" * (MEGABYTE + 1)), "unpacks to more than 1 MB"),
        (b"cat\ndog\nemu\nowl", "more than 3 words"),
        (b"cat\n" * 13, "over 12 entries"),
        (b"cat," * 13, "over 12 entries"),
        (workbook(one=[["cat"]] * 13), "over 12 entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(data, cause):
    assert cause in refusal(data, limits=SMALL)


PIECES = [
    *["cat", "Word", "año", "count", "rank", "total", "words", "nodes", "links", "noun", "sep="],
    *[
        "1",
        "2.",
        "1,5",
        "1e999",
        "٣",
        "²",
        "\n",
        "\n",
        "\r",
        " ",
        "\t",
        "```",
        "---",
        "\0",
        "\ud83d",
    ],
    *",;:|\"'[]{}#/-*=()",
]
CHOICES = st.sampled_from([None, None, None, "1", "2", "word", "all", "keys", "lines", ""])
JSON = st.recursive(
    st.sampled_from(PIECES[:14]) | st.none() | st.booleans() | st.integers(0, 9),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(PIECES[:12]), inner),
    max_leaves=12,
)


@st.composite
def damaged_forms(draw):
    data = draw(st.sampled_from(FORMS)).read_bytes()
    at = draw(st.integers(0, len(data)))
    return data[:at] + draw(st.binary(max_size=3)) + data[at + draw(st.integers(0, 20)) :]


ANY_BYTES = {
    "bytes": st.binary() | st.text().map(str.encode),
    "syntax": st.lists(st.sampled_from(PIECES), max_size=30).map(
        lambda pieces: "".join(pieces).encode(errors="surrogatepass")
    ),
    "json": JSON.map(lambda value: json.dumps(value).encode()),
    "damaged": damaged_forms(),
}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ANY_BYTES)
@settings(max_examples=250)
@given(source=st.data(), column=CHOICES, name=st.sampled_from(["", "a.csv"]))
def test_any_bytes_give_plain_words_or_a_named_error(kind, source, column, name):
    with suppress(WordListError):
        counts = read_word_list(source.draw(ANY_BYTES[kind]), name, ReadOptions(column)).counts
        assert counts
        assert all(is_plain_word(word) and word == normalize(word) for word in counts)
        assert all(map(math.isfinite, counts.values()))


def test_whole_lines_lose_their_numbering_under_a_header():
    found = read_word_list(b"rank:word\n1:cat\n2:cot\n3:dog", options=ReadOptions(column="lines"))
    assert [*found.counts] == ["cat", "cot", "dog"]
