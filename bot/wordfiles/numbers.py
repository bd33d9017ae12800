"""Counts, however a locale writes them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.wordfiles.sampling import sample, share

_NUMBER = re.compile(
    r"[(\[]?[-+]?(?:\d{1,3}(?:[,.'’ \xa0\u202f]\d{2,3})+|\d*[.,]?\d+)(?:[.,]\d+)?"
    r"(?:[eE][-+]?\d+|[%kKM])?[)\].,]?"
)
_GROUPED = re.compile(r"\d+|[1-9]\d{0,2}([,.]\d{2,3})*[,.]\d{3}")
_NOT_DIGITS = re.compile(r"[\s'’%()\[\]kKM]|[.,]$")
_SCALES = {"k": 1e3, "K": 1e3, "M": 1e6}
_MISSING = {"", "-", "–", "?", "n/a", "na", "nan", "null", "none"}
LONGEST_NUMBER = 40


def is_number(cell: str) -> bool:
    return len(cell) <= LONGEST_NUMBER and (cell.isdecimal() or bool(_NUMBER.fullmatch(cell)))


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def as_counts(cells: Sequence[str]) -> list[float] | None:
    """None if they are not numbers. "1.234" is read as the rest of its column suggests.

    A cell with no number gets 0, and no other gets less.

    >>> as_counts(["1.234", "7", ""]), as_counts(["1.234", "0,5"]), as_counts(["-2", "-5", "?"])
    ([1234.0, 7.0, 0.0], [1.234, 0.5], [4.0, 1.0, 0.0])
    """
    filled = [cell for cell in sample(cells) if cell]
    if share(filled, is_number) <= 0.5:
        return None
    are_whole = all(_GROUPED.fullmatch(_NOT_DIGITS.sub("", c)) for c in filled if is_number(c))
    values = [_value(cell, are_whole) if is_number(cell) else None for cell in cells]
    lowest = min(value for value in values if value is not None)
    return [0.0 if v is None else v + 1 - lowest if lowest < 0 else v for v in values]


def is_numbering(values: Sequence[float]) -> bool:
    """Whether they count the lines, perhaps with gaps, fresh starts or tied ranks.

    >>> is_numbering([101, 102, 104, 105]), is_numbering([1, 2, 2, 4]), is_numbering([1, 1, 2])
    (True, True, False)
    """
    steps = [*pairwise(values[:100])]
    are_ranks = values[0] == 1 and all(b in (a, n) for n, (a, b) in enumerate(steps, start=2))
    return are_ranks or share(steps, lambda step: step[1] - step[0] == 1) > 0.6


def _value(cell: str, is_whole: bool) -> float:
    if cell.isdecimal():
        return float(cell)
    *groups, last = re.split("[.,]", _NOT_DIGITS.sub("", cell))
    value = float("".join(groups) + ("." if groups and not is_whole else "") + last)
    return max(-1e300, min(value * _SCALES.get(cell[-1], 1), 1e300))  # Infinity would not add up.
