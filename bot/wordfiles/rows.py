"""The shape of a table's rows."""

from collections.abc import Sequence

from bot.wordfiles import cells
from bot.wordfiles.cells import is_word
from bot.wordfiles.numbers import is_number
from bot.wordfiles.sampling import sample, share

Row = Sequence[str]
WIDE_ENOUGH_FOR_A_LIST = 6


def is_one_list(rows: Sequence[Row]) -> bool:
    """Whether these are words with separators between them, rather than columns."""
    if len(rows) == 1:
        return not any(map(is_number, rows[0])) or sum(map(is_word, rows[0])) > 1
    some = sample(rows)
    found = [cell for row in some for cell in row if cell]
    later = [cell for row in some for cell in row[1:] if cell]
    if share(later, is_word) <= 0.5 or share(found, is_number) > 0.25 or cells.are_labels(later):
        return False
    widths = [len(row) for row in some]
    widest = max(widths)
    # Two columns with a gap or two are a glossary, whatever else they might be.
    is_ragged = widest > 2 and (share(widths, widest.__eq__) < 0.9 or widths[-1] < widths[0])
    is_wide = widest >= WIDE_ENOUGH_FOR_A_LIST and share(found, is_word) > 0.9
    is_run_on = all(not row[-1] for row in some[:-1]) and len(some[-1]) <= widths[0]
    return is_ragged or is_wide or is_run_on or cells.are_one_list(found)


def column_at(rows: Sequence[Row], at: int) -> list[str]:
    return [row[at] if at < len(row) else "" for row in rows]
