"""Finding the column that says how common each word is."""

from collections.abc import Sequence

from bot.wordfiles.header_names import COUNT_HEADER, RANK_HEADER, header_key, is_known_header
from bot.wordfiles.listing import Listing
from bot.wordfiles.numbers import as_counts, is_numbering
from bot.wordfiles.phrases import Phrase
from bot.wordfiles.rows import Row, column_at
from bot.wordfiles.sampling import sample

MOST_COLUMNS_TRIED = 30


def add_counts(listing: Listing, header: Row, width: int, rows: Sequence[Row]) -> None:
    """From a column named as counts or ranks. With no header, from the first that could be."""
    lengths = [*map(len, listing.entries)]
    numbers = {
        at: values
        for at in range(min(width, MOST_COLUMNS_TRIED))
        if (values := as_counts(_numbers_at(rows, at))) and values != lengths
    }
    keys = {at: header_key(header[at]) for at in numbers if at < len(header)}
    ranks = [at for at, key in keys.items() if RANK_HEADER.fullmatch(key)]
    counts = [at for at in keys if COUNT_HEADER.fullmatch(keys[at]) and at not in ranks]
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
    return column_at(rows, at)
