"""Finding the delimiter of a table in plain text, and splitting its lines into cells."""

import csv
import re
from collections import Counter
from contextlib import suppress
from itertools import product

from bot.wordfiles.cells import (
    DEFINITION_MARK,
    sample,
)
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.tables import (
    HEADER_WITHIN,
    is_known_header,
)

DELIMITERS = "\t,;|，、；،"
UNSPACED_DELIMITER = re.compile(r"[\t|]|[,;](?! |\d{3})")  # Prose and numbers have none.
# A line's first cell. The group is the delimiter after it, if there is one.
_FIRST_CELL = re.compile(
    rf'(?:"[^"]*"|[\d,]+\d(?= ))?+.*?(?: *([{DELIMITERS}])|{DEFINITION_MARK.pattern}|\s)'
)


def header_delimiter(lines: list[str], options: ReadOptions) -> str | None:
    """Returns the delimiter that splits an early line into known headers, if one does."""
    head = [line[:1000] for line in lines[:100] if line]
    usual = [d for d in DELIMITERS + ":~^=/" if sum(d in line for line in head) > len(head) / 4]
    for delimiter, line in product(usual, head[:HEADER_WITHIN]):
        names = [name for name in line.split(delimiter) if name.strip()]
        if sum(is_known_header(n) or options.asks_for(n) for n in names) > max(1, len(names) / 2):
            return delimiter
    return None


def usual_delimiter(lines: list[str]) -> str | None:
    """Returns the delimiter after most lines' first cell, or else one in nearly every line."""
    some = [line[:200] for line in sample(lines)]
    firsts = Counter(end[1] for line in some if (end := _FIRST_CELL.match(line)) and end[1])
    others = Counter(end[0] for line in some if (end := UNSPACED_DELIMITER.search(line)))
    always = {each for each in firsts if all(each in line for line in some)}  # After phrases too.
    usual = [each for each in firsts if firsts[each] > len(some) / (4 if each in always else 2)]
    usual += [each for each in others if others[each] > 0.9 * len(some)]
    return usual[0] if usual else None


def split_rows(lines: list[str], delimiter: str, options: ReadOptions) -> list[list[str]]:
    options.check_entries(sum(line.count(delimiter) for line in lines) // 4)
    if delimiter == "|":  # A Markdown table has bars outside its cells, and a rule.
        lines = [line.removeprefix("|") for line in lines if line.strip(" :-|")]
    rows = _csv_rows(lines, delimiter)
    # A stray quote must not swallow the lines after it, so then each line stands alone.
    swallowed = (cell for row in rows for cell in row if "\n" in cell and "\t" in cell)
    if not rows or (delimiter == "\t" and any(swallowed)):
        rows = [(_csv_rows([line], delimiter) or [line.split(delimiter)])[0] for line in lines]
    return [[cell.strip() for cell in row] for row in rows]


def _csv_rows(lines: list[str], delimiter: str) -> list[list[str]]:
    with suppress(csv.Error, ValueError):
        ended = (line + "\n" for line in lines)
        return list(csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True))
    return []
