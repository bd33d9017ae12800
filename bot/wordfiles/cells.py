"""Tests of what a cell or a column holds: words, numbers or labels."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from bot.engine.words import is_plain_word, normalize, unaccented

_QUOTES = "\"'“”„‘’«»`*_"
_PARTS_OF_SPEECH = r"[nvarmfy]|adj(ective)?|adv(erb)?|(pro)?noun|verb|preposition"
LABEL = re.compile(rf"(?i){_PARTS_OF_SPEECH}|true|false|yes|no|easy|medium|hard")
# What stands between a word and its definition, if not just a space.
DEFINITION_MARK = re.compile(
    r"\t| +[-–—=]{1,2}>? +|- | ?[–—→]| *[:：=] *| +(?=[(\[/])|(?<=[A-Z]),(?![A-Z ])"
)
_NUMBER = re.compile(
    r"[(\[]?[-+]?(?:\d{1,3}(?:[,.'’ \xa0\u202f]\d{2,3})+|\d*[.,]?\d+)(?:[.,]\d+)?"
    r"(?:[eE][-+]?\d+|[%kKM])?[)\].,]?"
)
_GROUPED = re.compile(r"\d+|[1-9]\d{0,2}([,.]\d{2,3})*[,.]\d{3}")
_NOT_DIGITS = re.compile(r"[\s'’%()\[\]kKM]|[.,]$")


def sample(items: Sequence[Any]) -> Sequence[Any]:
    """Returns up to 1,000 evenly spaced items, since the start of a sorted list is not typical."""
    return items[:: 1 + len(items) // 1000]


def fraction(items: Sequence[Any], test: Callable[[Any], object]) -> float:
    """Estimates the fraction of the items that pass the test."""
    some = sample(items)
    return sum(1 for item in some if test(item)) / max(1, len(some))


def unwrapped(cell: str) -> str:
    cell = cell.strip().rstrip(",;").rstrip()
    is_quoted = cell[:1] in _QUOTES and cell[-1:] in _QUOTES
    return cell.strip(_QUOTES).strip() if is_quoted else cell


def letters_of(cell: str) -> str:
    return "".join(filter(str.isalpha, unaccented(cell[:200])))


def is_word(cell: str) -> bool:
    return cell.isalpha() or is_plain_word(normalize(unwrapped(cell)))


def is_number(cell: str) -> bool:
    return len(cell) <= 40 and (cell.isdecimal() or bool(_NUMBER.fullmatch(cell)))


def are_labels(cells: Sequence[str]) -> bool:
    """Whether they are parts of speech, or any other few words used over and over."""
    return all(map(LABEL.fullmatch, cells)) or len({*map(str.lower, cells)}) <= len(cells) / 3


def are_sorted(cells: Sequence[str]) -> bool:
    """Whether they are in alphabetical order, allowing for languages that sort differently."""
    pairs = [*pairwise(map(letters_of, cells))]
    return len(pairs) > 1 and fraction(pairs, lambda pair: pair[0] <= pair[1]) >= 0.9


def are_one_list(cells: Sequence[str]) -> bool:
    """Whether they look like a single word list: sorted, or all of one length."""
    return are_sorted(cells) or len({len(normalize(unwrapped(cell))) for cell in cells}) == 1


def as_counts(cells: Sequence[str]) -> list[float]:
    """Returns the cells as numbers, or [] if most are not numbers.

    The rest of the column decides whether "1.234" is a whole number or a decimal.
    """
    filled = [*filter(None, sample(cells))]
    if fraction(filled, is_number) <= 0.5:
        return []
    are_whole = all(_GROUPED.fullmatch(_NOT_DIGITS.sub("", c)) for c in filled if is_number(c))
    values = [_value(cell, are_whole) if is_number(cell) else None for cell in cells]
    lowest = min(value for value in values if value is not None)
    shift = 1 - lowest if lowest < 0 else 0  # A cell with no number ranks last, at 0.
    return [0.0 if value is None else value + shift for value in values]


def _value(cell: str, is_whole: bool) -> float:
    if cell.isdecimal():
        return float(cell)
    *groups, last = re.split("[.,]", _NOT_DIGITS.sub("", cell))
    value = float("".join(groups) + ("." if groups and not is_whole else "") + last)
    value *= {"k": 1e3, "K": 1e3, "M": 1e6}.get(cell[-1], 1)
    return max(-1e300, min(value, 1e300))  # Infinity would not add up.


def is_numbering(values: Sequence[float]) -> bool:
    """Whether they count the lines, perhaps with gaps, fresh starts or tied ranks."""
    steps = [after - before for before, after in pairwise(values[:100])]
    are_ranks = all(step == 0 or values[n] == n + 1 for n, step in enumerate(steps, start=1))
    return (are_ranks and 1 in values[:1]) or steps.count(1) > 0.6 * len(steps)
