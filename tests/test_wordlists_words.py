"""What each language's list accepts, and what it keeps quiet."""

import pytest

from bot import WordIndex
from bot.sources.languages import built_in, language_of, shown
from wordlists.curation import check_offensive_lists


@pytest.mark.parametrize(
    ("code", "word", "spelling"), [("es", "porto", "portó"), ("pt", "capita", "capitã")]
)
def test_a_rare_spelling_leaves_its_everyday_twin_everyday(code, word, spelling):
    assert built_in(code).is_everyday(word)
    assert shown(word, code) == spelling


@pytest.mark.parametrize("entry", ["sudaca", "pene"], ids=["blocked", "quiet"])
def test_the_build_stops_if_an_offensive_entry_would_take_an_innocent_word(entry):
    twin = f"{entry}\N{COMBINING ACUTE ACCENT}"
    spanish, by_key = language_of("es"), {entry: [entry, twin]}
    check_offensive_lists(spanish, by_key, lambda spelling: spelling == entry)
    with pytest.raises(SystemExit, match=f"{entry} takes {twin}"):
        check_offensive_lists(spanish, by_key, lambda spelling: spelling == twin)


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", "oaty shouty judgy prolly dawg bruv barcode keychain rewatched pitbull paninis"),
        ("fr", "joule hertz gramme calories watts ohm cardio exam muscu nachos checké marcel"),
        ("de", "Shirt WLAN Trafo Audio Radweg Vollzeit Kopftuch Bagel Orca chillen gepostet"),
        ("es", "koala koalas kayak dónut kebab brócoli tucán puzle online tifones librito"),
        ("pt", "geek geeks hype kebab vagalume hashtag podcast vodka busão húmido"),
        # An entry in the list of junk must not take these with it.
        ("es", "dad tés cesar rae"),
        ("pt", "puno afã franca ruí vogue"),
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
        ("es", "nací", "nazi"),
        ("es", "meca", "meco"),
        ("es", "mamada", "mamado"),
        ("pt", "seco", "sexo"),
        ("pt", "bica", "biba"),
        ("pt", "safada", "safado"),
    ],
)
def test_a_rude_word_counts_when_typed_but_is_not_volunteered(code, word, rude):
    index = WordIndex.builtin(code)
    assert rude not in index.neighbors(word)
    assert len(index.shortest(word, rude)) == 2


@pytest.mark.parametrize("code", ["es", "pt"])
def test_a_word_that_is_rude_in_both_languages_is_quiet_in_each(code):
    shared = {"nazi", "nazis", "sexo", "sexual", "idiota", "erotico", "cretino", "mulato"}
    assert shared - built_in(code).quiet == set()
