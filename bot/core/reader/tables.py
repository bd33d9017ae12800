"""Rows of cells, from any format: finding the header, the words and their counts."""

from collections.abc import Sequence
from itertools import zip_longest

from bot.core.errors import WordListError
from bot.core.phrases import Phrase
from bot.core.reader import cells
from bot.core.reader.cells import header_key, is_known_header, is_word, sample, share
from bot.core.reader.numbers import as_counts, is_missing, is_number, is_numbering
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
        found = [cell for row in rows for cell in row if cell and not is_number(cell)]
        return Listing(found, notes=[Phrase("Read every cell as a word.")] * (len(rows) > 1))
    listing = Listing(_column(rows, at))
    source = Phrase("{}", (header[at],)) if at < len(header) and header[at] else Phrase(f"{at + 1}")
    if len(columns) > 1:
        listing.notes.append(Phrase(f"Read the words in column {source.template}.", source.texts))
    _add_counts(listing, header, len(columns), rows)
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
    has_word_header = any(header_key(cell) in cells.WORD_HEADERS for cell in names)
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
    if header_key(row[0]) in cells.WORD_HEADERS and len(below) > 2 and len(names) <= 3:
        return True
    is_named = has_word_header or any(map(is_known_header, names[1:]))
    return is_named and not _is_one_list([row, *below[:100]])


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
    widest = max(widths)
    # Two columns with a gap or two are a glossary, whatever else they might be.
    is_ragged = widest > 2 and (share(widths, widest.__eq__) < 0.9 or widths[-1] < widths[0])
    is_wide = widest >= WIDE_ENOUGH_FOR_A_LIST and share(found, is_word) > 0.9
    is_run_on = all(not row[-1] for row in some[:-1]) and len(some[-1]) <= widths[0]
    return is_ragged or is_wide or is_run_on or cells.are_one_list(found)


def _column(rows: Sequence[Row], at: int) -> list[str]:
    return [row[at] if at < len(row) else "" for row in rows]


def _add_counts(listing: Listing, header: Row, width: int, rows: Sequence[Row]) -> None:
    """From a column named as counts or ranks. With no header, from the first that could be."""
    lengths = [*map(len, listing.entries)]
    numbers = {
        at: values
        for at in range(min(width, WIDE_ENOUGH_FOR_A_LIST * 5))
        if (values := as_counts(_numbers_at(rows, at))) and values != lengths
    }
    keys = {at: header_key(header[at]) for at in numbers if at < len(header)}
    ranks = [at for at, key in keys.items() if cells.RANK_HEADER.fullmatch(key)]
    counts = [at for at in keys if cells.COUNT_HEADER.fullmatch(keys[at]) and at not in ranks]
    others = [at for at, values in numbers.items() if not is_numbering(values)]
    if counts or (others and not header):
        listing.counts = numbers[(counts or others)[0]]
    elif ranks:
        listing.counts = [1 / (1 + rank) if rank else 0 for rank in numbers[ranks[0]]]
    elif unknown := [header[at] for at in others if at in keys and not is_known_header(header[at])]:
        note = "Left out the numbers in column {}. To rank words by them, call it count."
        listing.notes.append(Phrase(note, (unknown[0],)))


def _numbers_at(rows: Sequence[Row], at: int) -> list[str]:
    """With the thousands joined again, where the separator has cut "1,200" in two."""
    some = sample(rows)
    is_last = any(len(row) == at + 1 for row in some)
    spilled = [cell for row in some for cell in row[at + 1 :]]
    if is_last and spilled and all(len(cell) == 3 and cell.isdecimal() for cell in spilled):
        return ["".join(row[at:]) for row in rows]
    return _column(rows, at)
