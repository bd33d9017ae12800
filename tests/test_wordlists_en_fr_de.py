import pytest

from bot import WordIndex


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "oaty shouty judgy prolly dawg bruv barcode keychain rewatched pitbull paninis"),
    ],
)
def test_ordinary_words_are_accepted(code, words):
    index = WordIndex.builtin(code)
    assert [word for word in words.split() if word not in index] == []


@pytest.mark.parametrize(
    ("code", "word", "rude"),
    [
        ("en", "bongo", "mongo"),
        ("en", "dine", "dink"),
        ("en", "song", "dong"),
        ("en", "merge", "merde"),
    ],
)
def test_a_rude_neighbor_counts_when_typed_but_is_not_volunteered(code, word, rude):
    index = WordIndex.builtin(code)
    assert word in index.neighbors(rude)
    assert rude not in index.neighbors(word)
