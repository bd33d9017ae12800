"""What the Spanish and Portuguese lists accept, and what they keep quiet."""

import pytest

from bot import WordIndex
from bot.sources.languages import built_in, shown


@pytest.mark.parametrize(
    ("code", "words"),
    [("es", "dad tés cesar rae"), ("pt", "puno afã franca ruí vogue")],
)
def test_a_junk_entry_takes_no_real_word_with_it(code, words):
    index = WordIndex.builtin(code)
    assert [word for word in words.split() if word not in index] == []


@pytest.mark.parametrize(
    ("code", "word", "spelling"), [("es", "porto", "portó"), ("pt", "capita", "capitã")]
)
def test_a_rare_spelling_leaves_its_everyday_twin_everyday(code, word, spelling):
    assert built_in(code).is_everyday(word)
    assert shown(word, code) == spelling
