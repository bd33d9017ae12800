"""Judging what a cell, or a run of them, holds."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeVar

from bot.core.words import is_plain_word, normalize

T = TypeVar("T")

# Headers, as `header_key` gives them. The earlier of two word headers wins.
WORD_HEADERS = (
    *("word", "words", "wordlist", "wordform", "palabra", "palabras", "mot", "mots", "wort"),
    *("worter", "parola", "parole", "palavra", "palavras", "woord", "woorden", "ord", "słowo"),
    *("slovo", "слово", "ngram", "headword", "term", "terms", "token", "spelling", "ortho"),
    *("lemma", "entry", "vocabulary"),
)
COUNT_HEADER = re.compile(
    r"(word|total|raw|log|of|numberof)?(counts?|fre[qck]\w*|occurr?ences|ocurrencias|zipf\w*)"
    r"|n|hits|uses|total|weight|popularity|ha[ue]+figkeit|anzahl|conteo|частота"
)
RANK_HEADER = re.compile(r"(word|freq(uency)?)?(rank|ranking|rang|rango)|freq(uency)?order")
_OTHER_HEADER = re.compile(
    r"id|no|nr|index|number|length|letters|pos|partofspeech|type|class|category|tags?|level|notes?"
    r"|defini\w+|def|meaning|gloss|description|examples?|translation|synonyms?|score|points|source"
    r"|language|date|answer|clue|hint|front|back|english|spanish|french|german"
)
# What a column of labels holds, and never only a word list.
_LABELS = {
    *("n", "v", "a", "r", "adj", "adv", "noun", "verb", "adjective", "adverb", "pronoun"),
    *("preposition", "m", "f", "true", "false", "yes", "no", "y", "easy", "medium", "hard"),
}
_QUOTES = "\"'“”„‘’«»`*_"
WIDEST_TABLE = 4  # Cells for each entry that the limits allow.
_SAMPLE_SIZE = 1000


def sample(items: Sequence[T]) -> Sequence[T]:
    """Evenly spread, since the start of a sorted list is not typical of it."""
    return items[:: 1 + len(items) // _SAMPLE_SIZE]


def share(items: Sequence[T], test: Callable[[T], object]) -> float:
    return sum(1 for item in items if test(item)) / len(items) if items else 0


def unwrapped(cell: str) -> str:
    """
    >>> unwrapped("**cat**"), unwrapped("“cat”,"), unwrapped("'tis")
    ('cat', 'cat', "'tis")
    """
    cell = cell.strip().rstrip(",;").rstrip()
    return cell.strip(_QUOTES).strip() if cell[:1] in _QUOTES and cell[-1:] in _QUOTES else cell


def is_word(cell: str) -> bool:
    return cell.isalpha() or is_plain_word(normalize(unwrapped(cell)))


def header_key(cell: str) -> str:
    """
    >>> header_key(" Wörter (list) ")
    'worterlist'
    """
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", cell.lower())))


def is_known_header(cell: str) -> bool:
    key = header_key(cell)
    is_known = key in WORD_HEADERS or any(
        pattern.fullmatch(key) for pattern in (COUNT_HEADER, RANK_HEADER, _OTHER_HEADER)
    )
    return cell == "#" or (is_known and not any(map(str.isdigit, cell)))


def are_labels(cells: Sequence[str]) -> bool:
    """Such as parts of speech: a few words, over and over."""
    distinct = {cell.lower() for cell in cells}
    return distinct <= _LABELS or len(distinct) <= len(cells) / 3


def in_order(cells: Sequence[str]) -> bool:
    """Alphabetical, but for the odd place where languages sort differently."""
    keys = [*map(header_key, cells)]
    return len(keys) > 2 and share([*pairwise(keys)], lambda pair: pair[0] <= pair[1]) >= 0.9


def are_one_list(cells: Sequence[str]) -> bool:
    """Whether their order or their length shows that they belong together."""
    return len({len(normalize(unwrapped(cell))) for cell in cells}) == 1 or in_order(cells)
