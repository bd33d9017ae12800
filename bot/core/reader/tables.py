"""Rows of cells, from any format: finding the header, the words and their counts."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.core.errors import WordListError
from bot.core.phrases import Phrase
from bot.core.reader import cells
from bot.core.reader.cells import header_key, is_known_header, is_word, sample, share
from bot.core.reader.numbers import as_counts, is_number
from bot.core.reader.options import EVERY_CELL, WHOLE_LINES, Listing, ReadOptions
from bot.core.reader.titles import HEADER_WITHIN, is_total, read_single_column

Row = Sequence[str]

WIDE_ENOUGH_FOR_A_LIST = 6


class NoWordColumnError(WordListError):
    """Text that fails this way is worth splitting differently."""


def read_table(rows: Sequence[Row], options: ReadOptions, may_have_header: bool = True) -> Listing:
    """`may_have_header` tells a spreadsheet's lone column from a plain list's."""
    filled = [row for row in rows if any(row) and not _is_comment(row)]
    options.check_entries(len(filled))
    if all(sum(map(bool, row)) <= 1 for row in filled):
        return read_single_column(["".join(row) for row in rows], options, may_have_header)
    if (
        may_have_header
        and len(filled) <= 2
        and len({*filter(is_known_header, filled[-1])} - {""}) > 1
    ):
        raise WordListError("it has a header, but no rows below it.")
    at = find_header(filled, options)
    if at is None:
        start = _first_data_row(filled)
        listing = read_records([], filled[start:], options)
        listing.titles += [" ".join(row).strip() for row in filled[:start]]
        return listing
    body = [row for row in filled[at + 1 :] if row != filled[at]]  # Pasted files repeat it.
    listing = read_records(filled[at], body, options)
    listing.titles += [" ".join(row).strip() for row in filled[:at]]
    return listing


def read_records(header: Row, rows: Sequence[Row], options: ReadOptions) -> Listing:
    columns = [[cell for cell in cut if cell] for cut in zip_longest(header, *sample(rows))]
    for column, name in zip(columns, header, strict=False):
        del column[: bool(name)]
    at = _word_column(header, columns, rows, options)
    if at is None:
        return Listing([cell for row in rows for cell in row if cell and not is_number(cell)])
    listing = Listing(_column(rows, at))
    source = Phrase("{}", (header[at],)) if at < len(header) and header[at] else Phrase(f"{at + 1}")
    if len(columns) > 1:
        listing.notes.append(Phrase(f"Read the words in column {source.template}.", source.texts))
    listing.counts = _counts(header, columns, rows, listing.entries)
    if len(rows) > 1 and is_total(listing.entries[-1], [*listing.counts]):
        listing.titles.append(listing.entries[-1])
        listing.entries, listing.counts = listing.entries[:-1], listing.counts[:-1]
    return listing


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
        if not _is_choice(options) and any(map(options.asks_for, row)):
            return at
        if _names_the_columns(row, rows[at + 1 :], numeric, is_first=at == 0):
            return at
        heads_numbers = any(n < len(row) and row[n] for n in numeric) and all(
            any(map(is_number, below)) for below in rows[at + 1 : at + 3]
        )
        if heads_numbers and unknown is None and not any(_is_data(r) for r in rows[:at]):
            unknown = at
    return unknown


def _names_the_columns(row: Row, below: Sequence[Row], numeric: set[int], is_first: bool) -> bool:
    """Careful, because "word" and "term" are also words."""
    has_word_header = any(header_key(cell) in cells.WORD_HEADERS for cell in row)
    known = sum(is_known_header(cell) for cell in row if cell)
    if not (has_word_header or is_first) or not known:
        return False
    if any(n < len(row) and row[n] for n in numeric):
        return True
    if _is_one_list([row, *below[:100]]):
        return False
    others = [cell for cell in row if cell and not is_known_header(cell)]
    are_names = all(len(cell.split()) <= 2 and not cells.are_labels([cell]) for cell in others)
    return known > 1 or (is_first and are_names)


def _is_comment(row: Row) -> bool:
    return row[0].startswith(("#", "//")) and row[0] != "#"


def _is_data(row: Row) -> bool:
    return any(map(is_word, row)) and any(map(is_number, row))


def _first_data_row(rows: Sequence[Row]) -> int:
    """Past any title: a lone capitalised cell above fuller rows."""
    is_full = share(sample(rows), lambda row: sum(map(bool, row)) > 1) > 0.5
    lone = ["".join(row) if sum(map(bool, row)) == 1 else "" for row in rows[:HEADER_WITHIN]]
    return next((at for at, cell in enumerate(lone) if not (is_full and cell[:1].isupper())), 0)


def _is_choice(options: ReadOptions) -> bool:
    return options.asks_for(EVERY_CELL) or options.asks_for(WHOLE_LINES)


def _word_column(
    header: Row, columns: list[list[str]], rows: Sequence[Row], options: ReadOptions
) -> int | None:
    """None stands for all of them."""
    if _is_choice(options):
        return None
    if options.column is not None:
        return _chosen_column(header, len(columns), options)
    wordy = [at for at, column in enumerate(columns) if share(column, is_word) >= 0.5]
    for name in cells.WORD_HEADERS:
        named = [at for at, cell in enumerate(header) if header_key(cell) == name]
        if named := [at for at in named if share(columns[at], is_word) > 0]:
            wordy = named
            break
    else:
        wordy = [at for at in wordy if not cells.are_labels(columns[at])] or wordy
    if not wordy:
        example = " ".join(rows[0] if rows else header).strip()
        raise NoWordColumnError("no column holds plain words. It begins {}.", example)
    if len(wordy) == 1 and (header or not _is_one_list(rows)):
        return wordy[0]
    if not header and _is_one_list(rows):
        return None
    choices = [header[at] if at < len(header) and header[at] else at + 1 for at in wordy[:2]]
    raise WordListError(
        "more than one column holds words. Choose with {} or {}, or take {}.",
        *(options.spell("column", choice) for choice in (*choices, EVERY_CELL)),
    )


def _chosen_column(header: Row, width: int, options: ReadOptions) -> int:
    for at, name in enumerate(header):
        if options.asks_for(name):
            return at
    for at in range(width):
        if options.asks_for(str(at + 1)):
            return at
    names = [name for name in header if name][:8]
    on_offer = f"Its columns are {', '.join(['{}'] * len(names))}" if names else "It has no header"
    raise WordListError(
        f"it has no column {{}}. {on_offer}, and numbers from 1 to {width} work.",
        options.column or "",
        *names,
    )


def _is_one_list(rows: Sequence[Row]) -> bool:
    """Whether these are words with separators between them, rather than columns."""
    if len(rows) == 1:
        return not any(map(is_number, rows[0])) or sum(map(is_word, rows[0])) > 1
    some = sample(rows)
    found = [cell for row in some for cell in row if cell]
    later = [cell for row in some for cell in row[1:] if cell]
    if share(later, is_word) <= 0.5 or share(found, is_number) > 0.25 or cells.are_labels(later):
        return False
    widths = [len(row) for row in some]
    is_ragged = share(widths, lambda width: width == max(widths)) < 0.9 or widths[-1] < widths[0]
    is_wide = max(widths) >= WIDE_ENOUGH_FOR_A_LIST and share(found, is_word) > 0.9
    is_run_on = all(not row[-1] for row in some[:-1]) and len(some[-1]) <= widths[0]
    return is_ragged or is_wide or is_run_on or cells.are_one_list(found)


def _column(rows: Sequence[Row], at: int) -> list[str]:
    return [row[at] if at < len(row) else "" for row in rows]


def _counts(
    header: Row, columns: list[list[str]], rows: Sequence[Row], words: Sequence[str]
) -> Sequence[float]:
    """From a column named as counts or ranks. With no header, from the first that could be."""
    for pattern in (cells.COUNT_HEADER, cells.RANK_HEADER):
        for at, name in enumerate(header):
            if pattern.fullmatch(header_key(name)) and (counts := as_counts(_column(rows, at))):
                is_rank = pattern is cells.RANK_HEADER
                return [1 / (1 + n) if n > 0 else 0 for n in counts] if is_rank else counts
    for at in range(0 if header else len(columns)):
        counts = as_counts(_column(rows, at), unless_numbering=True)
        if counts and any(len(word) != count for word, count in zip(words, counts, strict=True)):
            return counts
    return ()
