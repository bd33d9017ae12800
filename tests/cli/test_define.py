import json

import pytest

LINK = "https://en.wiktionary.org/wiki/"


def test_the_meaning_and_a_link_are_printed_and_the_credit_is_a_note(wordladder):
    status, out, err = wordladder("define", "“Wolds”,")

    meaning, link = out.splitlines()
    assert meaning.startswith("wolds: plural of wold: a tract of open rolling country")
    assert (status, link) == (0, f"{LINK}wolds")
    assert "WordNet" in err


@pytest.mark.parametrize(
    ("arguments", "url", "why"),
    [
        (["zymotically"], f"{LINK}zymotically", "no meaning"),
        (["pain", "--language", "fr"], "https://fr.wiktionary.org/wiki/pain", "no meaning"),
        (["shit"], None, "rude"),
    ],
)
def test_a_listed_word_with_no_meaning_says_why(wordladder, arguments, url, why):
    status, out, err = wordladder("define", *arguments, "--json")

    assert (status, json.loads(out)) == (0, {"word": arguments[0], "meaning": None, "url": url})
    assert why in err


@pytest.mark.parametrize(("word", "quoted"), [("woldd", '"woldd"'), ("abbo", '"****"')])
def test_an_unlisted_word_is_bad_input(wordladder, word, quoted):
    status, out, err = wordladder("define", word)

    assert (status, out) == (2, "")
    assert f"{quoted} is not in the word list" in err
