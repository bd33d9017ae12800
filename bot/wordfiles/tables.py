"""Rows of cells, from any format: finding the header, the words and their counts."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.errors import WordListError
from bot.wordfiles import cells
from bot.wordfiles.cells import is_word
from bot.wordfiles.counts import add_counts
from bot.wordfiles.header_names import WORD_HEADERS, header_key, is_known_header
from bot.wordfiles.headers import find_header, first_data_row
from bot.wordfiles.listing import Listing
from bot.wordfiles.numbers import is_number
from bot.wordfiles.options import EVERY_CELL, ReadOptions
from bot.wordfiles.phrases import Phrase
from bot.wordfiles.rows import Row, column_at, is_one_list
from bot.wordfiles.sampling import sample, share
from bot.wordfiles.titles import is_total, read_single_column


class NoWordColumnError(WordListError):
    """Text that fails this way is worth splitting differently."""


def read_table(rows: Sequence[Row], options: ReadOptions, is_table: bool = True) -> Listing:
    """Unless the file says that it `is_table`, a lone column is read as a plain list."""
    filled = [row for row in rows if any(row) and not _is_comment(row)]
    options.check_entries(len(filled))
    if all(sum(map(bool, row)) <= 1 for row in filled):
        return read_single_column(["".join(row) for row in rows], options, is_table)
    if is_table and len(filled) <= 2 and sum(map(is_known_header, filled[-1])) > 1:
        raise WordListError("it has a header, but no rows below it.")
    at = find_header(filled, options)
    if at is None:
        start = first_data_row(filled)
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
        found = [cell for row in rows for cell in row if cell and not is_number(cell)]
        return Listing(found, notes=[Phrase("Read every cell as a word.")] * (len(rows) > 1))
    listing = Listing(column_at(rows, at))
    source = Phrase("{}", (header[at],)) if at < len(header) and header[at] else Phrase(f"{at + 1}")
    if len(columns) > 1:
        listing.notes.append(Phrase(f"Read the words in column {source.template}.", source.texts))
    add_counts(listing, header, len(columns), rows)
    if len(rows) > 1 and is_total(listing.entries[-1], [*listing.counts]):
        listing.titles.append(listing.entries[-1])
        listing.entries, listing.counts = listing.entries[:-1], listing.counts[:-1]
    return listing


def _is_comment(row: Row) -> bool:
    return row[0].startswith(("#", "//")) and row[0] != "#"


def _word_column(
    header: Row, columns: list[list[str]], rows: Sequence[Row], options: ReadOptions
) -> int | None:
    """None stands for all of them."""
    if options.names_no_column:
        return None
    if options.column is not None:
        return _chosen_column(header, len(columns), options)
    wordy = [at for at, column in enumerate(columns) if share(column, is_word) >= 0.5]
    for name in WORD_HEADERS:
        named = [at for at, cell in enumerate(header) if header_key(cell) == name]
        if named := [at for at in named if share(columns[at], is_word) > 0]:
            wordy = named
            break
    else:
        wordy = [at for at in wordy if not cells.are_labels(columns[at])] or wordy
    if not wordy:
        example = " ".join(rows[0] if rows else header).strip()
        raise NoWordColumnError("no column holds plain words. It begins {}.", example)
    if len(wordy) == 1 and (header or not is_one_list(rows)):
        return wordy[0]
    if not header and is_one_list(rows):
        return None
    names = [*header, *[""] * len(columns)]
    choices = [
        names[at] if names.count(names[at]) == 1 and names[at] else at + 1 for at in wordy[:2]
    ]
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
