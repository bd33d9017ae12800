import re
import subprocess
import sys
from itertools import product

import pytest

from bot.wordfiles.formats import read_word_list
from bot.wordfiles.options import ReadOptions
from bot.wording.style import COMMAND_LINE
from bot.wording.wordfiles import report_lines
from tests.wordfiles.test_forms import words

PLAIN = "\n".join(map("".join, product("abcdefghijklmno", repeat=4)))  # 250 KB.
JAPANESE = "ねこ いぬ さくら 日本 学校 先生 電車 たべる"
LEGACY = [
    ("кот\nкит\n", "cp1251", "кот кит"),
    ("mały\nkąt\nżółty", "iso8859-2", "mały kąt żółty"),
    ("mały\nkąt\nżółty\nśnieg\nksiążka\nmiesiąc", "cp1250", "mały kąt żółty śnieg książka miesiąc"),
    ("věc\npřes\nkůra\n" * 9, "cp1250", "věc přes kůra"),
    ("café", "cp1252", "café"),
    *[(JAPANESE.replace(" ", "\n"), encoding, JAPANESE) for encoding in ("cp932", "euc-jp")],
    ("學校\n老師\n電腦\n朋友", "big5", "學校 老師 電腦 朋友"),
]


def report(data, **options):
    found = read_word_list(data, options=ReadOptions(**options))
    return "\n".join(report_lines(found.report, COMMAND_LINE))


@pytest.mark.parametrize(("text", "encoding", "expected"), LEGACY)
def test_a_code_page_is_guessed_and_the_option_to_overrule_it_is_named(text, encoding, expected):
    assert words(text.encode(encoding)) == expected
    assert "not UTF-8, so I read it as " in report(text.encode(encoding))
    assert '"--encoding cp125' in report(text.encode(encoding))


@pytest.mark.parametrize(
    ("text", "encoding", "expected"), [*LEGACY, ("mały\nkąt\nżółty", "cp1250", "mały kąt żółty")]
)
def test_the_option_overrules_the_guess(text, encoding, expected):
    assert words(text.encode(encoding), encoding=encoding) == expected
    assert "not UTF-8" not in report(text.encode(encoding), encoding=encoding)


def test_the_note_shows_a_few_words_and_each_accent_among_them():
    common = "canción ratón camión avión jamón balón limón salón plain año"
    note = report("\n".join(f"{word},7" for word in common.split()).encode("cp1252")).splitlines()[
        0
    ]
    assert re.findall(r'"(\w+)"', note) == ["canción", "año", "ratón", "camión", "avión", "jamón"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_a_byte_order_mark_is_no_part_of_a_word_when_the_encoding_is_named(encoding):
    assert words("\ufeffaño".encode(encoding), encoding=encoding) == "año"


@pytest.mark.parametrize(("text", "word"), [("Fuß\xa0", "fuß"), ("SÅ\xa0", "så")])
def test_valid_utf8_is_taken_as_it_is(text, word):
    assert words(f"ox\n{text}\nemu") == f"ox {word} emu"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_the_only_accent_may_come_late(encoding):
    assert words(f"{PLAIN}\naño".encode(encoding)).endswith(" oooo año")


def test_damaged_utf8_loses_only_the_damaged_entry_once_it_is_named():
    data = "año\nñu\nb\udcffd\nemú".encode(errors="surrogateescape")
    assert "not UTF-8" in report(data)
    assert 'damaged UTF-8, use "--encoding utf-8"' in report(data)
    assert words(data, encoding="utf-8") == "año ñu emú"
    assert "Skipped 1 (has a damaged character)" in report(data, encoding="utf-8")


@pytest.mark.parametrize("end", [b"\x1a", b"\0\0\0\0"])
def test_padding_at_the_end_does_not_make_a_file_binary(end):
    assert words(b"cat\ndog\n" * 100 + end) == "cat dog"


def test_only_reading_a_list_imports_chardet():
    check = "import sys, bot.cli.app, bot.wording.wordfiles; sys.exit('chardet' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
