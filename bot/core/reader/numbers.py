"""Counts, however a locale writes them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.core.reader.cells import sample, share

NUMBER = r"[-+]?(?:\d{1,3}(?:[,.'’ \xa0\u202f]\d{2,3})+|\d*[.,]?\d+)(?:[.,]\d+)?(?:[eE][-+]?\d+)?%?"
_NUMBER = re.compile(rf"\(?{NUMBER}\)?|\d+\.")
_GROUPED = re.compile(r"\d+|[1-9]\d{0,2}([,.]\d{2,3})*[,.]\d{3}")
_NOT_DIGITS = re.compile(r"[\s'’%()]")
LONGEST_NUMBER = 40


def is_number(cell: str) -> bool:
    return len(cell) <= LONGEST_NUMBER and (cell.isdecimal() or bool(_NUMBER.fullmatch(cell)))


def as_counts(cells: Sequence[str], unless_numbering: bool = False) -> list[float] | None:
    """None if they are not numbers. "1.234" is read as the rest of its column suggests.

    >>> as_counts(["1.234", "7", ""]), as_counts(["1.234", "0,5"])
    ([1234.0, 7.0, 0.0], [1.234, 0.5])
    """
    filled = [cell for cell in sample(cells) if cell]
    if share(filled, is_number) <= 0.5:
        return None
    are_whole = all(_GROUPED.fullmatch(_NOT_DIGITS.sub("", c)) for c in filled if is_number(c))
    counts = [_value(cell, are_whole) for cell in cells]
    is_numbering = counts[0] <= 1 and all(b - a == 1 for a, b in pairwise(counts[:100]))
    return None if unless_numbering and is_numbering else counts


def _value(cell: str, is_whole: bool) -> float:
    if not is_number(cell):
        return 0.0
    if cell.isdecimal():
        return float(cell)
    *groups, last = re.split("[.,]", _NOT_DIGITS.sub("", cell))
    value = float("".join(groups) + ("." if groups and not is_whole else "") + last)
    return max(-1e300, min(value, 1e300))  # Infinities would not add up.
