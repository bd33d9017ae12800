import gzip
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core.errors import WordListError
from bot.core.wordfile import parse_word_file
from bot.core.words import is_plain_word, normalize


@pytest.mark.parametrize(
    "data",
    [
        "año\ncat\n".encode(),
        "AÑO\r\n\r\n  Cat \r\ncat".encode("utf-8-sig"),
        "año\rcat".encode("utf-16"),
        "año\ncat".encode("cp1252"),
        "# two words\nan\u0303o\ncat".encode(),
        "año 120\ncat\t7".encode(),
        '["año", "cat"]'.encode(),
        b'{"nodes": [{"id": "a\\u00f1o"}, {"id": "cat"}], "links": []}',
    ],
)
def test_forms_that_give_the_same_words(data):
    assert parse_word_file(data).words == {"año", "cat"}


def test_vowel_signs_are_part_of_a_word():
    assert parse_word_file("किताब".encode()).words == {"किताब"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "holds no words"),
        (b"# nothing\n", "holds no words"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a text file"),
        (b"%PDF-1.7\nobj\nendobj\n", "not a text file"),
        (gzip.compress(b"cat"), "not a text file"),
        (b"3\ncat/S\ndog/S\nthe", '"cat/S" has punctuation'),
        ("кот\nкит\n".encode("cp1251"), "neither UTF-8 nor Western"),
        (b'["cat", ', "not valid"),
        pytest.param(b"[" * 100_000, "not valid", id="deep"),
        (b'{"nodes": [{"id": 1}]}', "not a list of words"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(WordListError, match=cause):
        parse_word_file(data)


@given(st.binary() | st.text().map(str.encode))
def test_any_bytes_give_plain_words_or_a_named_error(data):
    with suppress(WordListError):
        words = parse_word_file(data).words
        assert words
        assert all(is_plain_word(word) and word == normalize(word) for word in words)
