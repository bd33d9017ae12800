"""A challenge is another game, so no message about a duel may use that word."""

import re
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from bot.features import duels
from bot.locales.catalogues import catalogue

WORDS = {
    "en": "challeng",
    "es": "desaf",
    "fr": r"\bdéfi",
    "pt": "desafi",
    "de": "challenge|herausforder",
}


@pytest.mark.parametrize(("language", "word"), WORDS.items())
def test_no_duel_is_called_a_challenge(language, word):
    found = extract_from_dir(Path(duels.__file__).parent, keywords={**DEFAULT_KEYWORDS, "N_": None})
    messages = [each[2] for each in found if isinstance(each[2], str)]
    shown = [re.sub(r"\{.*?\}", "", catalogue(language).gettext(each)) for each in messages]
    assert len(shown) > 30
    assert [each for each in shown if re.search(word, each, re.I)] == []
