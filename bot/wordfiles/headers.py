"""Finding a table's header, and the title above it."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.wordfiles import cells
from bot.wordfiles.cells import is_word
from bot.wordfiles.header_names import WORD_HEADERS, header_key, is_known_header
from bot.wordfiles.numbers import is_missing, is_number
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.rows import Row, is_one_list
from bot.wordfiles.sampling import sample, share
from bot.wordfiles.titles import HEADER_WITHIN


def find_header(rows: Sequence[Row], options: ReadOptions) -> int | None:
    """The place of the header row, which a title may precede."""
    columns = [[cell for cell in cut if cell] for cut in zip_longest(*sample(rows[1:]))]
    numeric = {at for at, column in enumerate(columns) if share(column, is_number) > 0.5}
    unknown = None
    for at, row in enumerate(rows[: min(HEADER_WITHIN, len(rows) - 1)]):
        if sum(map(bool, row)) < 2 and len(row) != len(rows[at + 1]):
            continue
        if any(map(is_number, row)):
            continue
        if not options.names_no_column and any(map(options.asks_for, row)):
            return at
        if _names_the_columns(row, rows[at + 1 :], numeric, is_first=at == 0):
            return at
        heads_numbers = _heads_numbers(row, numeric) and all(
            any(map(is_number, below)) for below in rows[at + 1 : at + 3]
        )
        if heads_numbers and unknown is None and not any(_is_data(r) for r in rows[:at]):
            unknown = at
    return unknown


def _heads_numbers(row: Row, numeric: set[int]) -> bool:
    return any(n < len(row) and not is_missing(row[n]) for n in numeric)


def _names_the_columns(row: Row, below: Sequence[Row], numeric: set[int], is_first: bool) -> bool:
    """Careful, because "word" and "level" are also words, and "n" is a part of speech."""
    names = [cell for cell in row if cell]
    has_word_header = any(header_key(cell) in WORD_HEADERS for cell in names)
    if not (has_word_header or is_first):
        return False
    if _heads_numbers(row, numeric):
        return has_word_header or any(map(is_known_header, names))
    if any(len(name.split()) > 3 or cells.are_labels([name]) for name in names):
        return False
    if len(names) > 1 and all(map(is_known_header, names)):
        return True
    lower_cells = [cell for each in sample(below) for cell in each if cell]
    is_capitalised = all(name[0].isupper() for name in names) and len(names) > 1
    if is_first and is_capitalised and share(lower_cells, lambda cell: cell[0].isupper()) < 0.1:
        return len(below) > 1 and not cells.are_one_list([*names, *lower_cells])
    if not is_first or any(len(name.split()) > 2 for name in names):
        return False
    if header_key(row[0]) in WORD_HEADERS and len(below) > 2 and len(names) <= 3:
        return True
    is_named = has_word_header or any(map(is_known_header, names[1:]))
    return is_named and not is_one_list([row, *below[:100]])


def _is_data(row: Row) -> bool:
    return any(map(is_word, row)) and any(map(is_number, row))


def first_data_row(rows: Sequence[Row]) -> int:
    """Past any title: a lone capitalised cell above fuller rows."""
    is_full = share(sample(rows), lambda row: sum(map(bool, row)) > 1) > 0.5
    lone = ["".join(row) if sum(map(bool, row)) == 1 else "" for row in rows[:HEADER_WITHIN]]
    return next((at for at, cell in enumerate(lone) if not (is_full and cell[:1].isupper())), 0)
