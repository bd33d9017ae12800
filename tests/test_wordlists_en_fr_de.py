import pytest

from bot import WordIndex


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "oaty shouty judgy prolly dawg bruv barcode keychain rewatched pitbull paninis"),
        ("fr", "joule hertz gramme calories watts ohm cardio exam muscu nachos checké marcel"),
        ("de", "Shirt WLAN Trafo Audio Radweg Vollzeit Kopftuch Bagel Orca chillen gepostet"),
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
        ("fr", "botte", "bitte"),
        ("fr", "miner", "piner"),
        ("fr", "jeton", "teton"),
        ("de", "boden", "hoden"),
        ("de", "sammeln", "rammeln"),
    ],
)
def test_a_rude_neighbor_counts_when_typed_but_is_not_volunteered(code, word, rude):
    index = WordIndex.builtin(code)
    assert word in index.neighbors(rude)
    assert rude not in index.neighbors(word)
