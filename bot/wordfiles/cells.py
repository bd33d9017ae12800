"""Judging what a cell, or a run of them, holds."""

from collections.abc import Sequence
from itertools import pairwise

from bot.engine.words import is_plain_word, normalize
from bot.wordfiles.header_names import header_key
from bot.wordfiles.sampling import share

# What a column of labels holds, and never only a word list.
_LABELS = {
    *("n", "v", "a", "r", "adj", "adv", "noun", "verb", "adjective", "adverb", "pronoun"),
    *("preposition", "m", "f", "true", "false", "yes", "no", "y", "easy", "medium", "hard"),
}
_QUOTES = "\"'“”„‘’«»`*_"
WIDEST_TABLE = 4  # Cells for each entry that the limits allow.


def unwrapped(cell: str) -> str:
    """
    >>> unwrapped("**cat**"), unwrapped("“cat”,"), unwrapped("'tis")
    ('cat', 'cat', "'tis")
    """
    cell = cell.strip().rstrip(",;").rstrip()
    return cell.strip(_QUOTES).strip() if cell[:1] in _QUOTES and cell[-1:] in _QUOTES else cell


def is_word(cell: str) -> bool:
    return cell.isalpha() or is_plain_word(normalize(unwrapped(cell)))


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
