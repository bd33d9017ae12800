"""Rows of cells, from any format: finding the header, the words and their counts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from bot.wordfiles import cells
from bot.wordfiles.cells import are_one_list, fraction, is_number, is_word, letters_of, sample
from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.options import EVERY_CELL, WHOLE_LINES, ReadOptions
from bot.wordfiles.report import Note, Reason, Report
from bot.wordfiles.tally import Listing

Row = Sequence[str]
Rows = Sequence[Row]
HEADER_WITHIN = 20
# Headers, as `letters_of` gives them. The earlier of two word headers wins.
WORD_HEADERS = (
    *("word", "words", "wordlist", "wordform", "palabra", "palabras", "mot", "mots", "wort"),
    *("worter", "parola", "parole", "palavra", "palavras", "woord", "woorden", "ord", "slowo"),
    *("slovo", "слово", "ngram", "headword", "term", "terms", "token", "spelling", "ortho"),
    *("lemma", "entry", "vocabulary"),
)
_COUNT_HEADER = (
    r"(word|total|raw|log|of|numberof)?(counts?|fre[qck]\w*|occurr?ences|ocurrencias|zipf\w*)"
    r"|n|hits|uses|total|weight|popularity|ha[ue]+figkeit|anzahl|conteo|частота"
)
_RANK_HEADER = r"(word|freq(uency)?)?(rank|ranking|rang|rango)|freq(uency)?order"
# These columns may look like words, but only identify or sort the rows.
_LABEL_HEADER = r"(note|card)?(id|guid|uuid|type)|tags?|deck|category|topic|pos|partofspeech"
_ANY_HEADER = re.compile(
    rf"{_LABEL_HEADER}|no|nr|index|number|length|letters|class|level|notes?"
    r"|defini\w+|def|meaning|gloss|description|examples?|translation|synonyms?|score|points|source"
    r"|language|date|answer|clue|hint|front|back|english|spanish|french|german"
    rf"|{_COUNT_HEADER}|{_RANK_HEADER}|{'|'.join(WORD_HEADERS)}"
)
_MISSING = {"", "-", "–", "?", "n/a", "na", "nan", "null", "none"}


def is_known_header(cell: str) -> bool:
    return cell == "#" or bool(_ANY_HEADER.fullmatch(letters_of(cell)))


def has_only_headers(line: str) -> bool:
    return all(map(is_known_header, re.findall(r"\w+", line[:200]) or [""]))


def read_table(rows: Rows, options: ReadOptions, report: Report, wide: float = 3) -> Listing:
    """Rows of at least `wide` words may be read as one list that was wrapped onto many lines."""
    # A title is a lone capitalised cell above fuller rows.
    lone = ["".join(row) if sum(map(bool, row)) == 1 else "" for row in rows[:HEADER_WITHIN]]
    start = next((at for at, cell in enumerate(lone) if not cell[:1].isupper()), 0)
    is_list = _are_all_words(rows[start:], wide)
    header = _find_header(rows[start:], options, is_list)
    if header:
        start = rows.index(header)
    elif is_list and not options.column:
        options = replace(options, column=EVERY_CELL)
    body = [row for row in rows[start:] if row != header]  # Files pasted together repeat it.
    repeats = [row for row in rows[start + 1 :] if row == header]
    report.skip(Reason.TITLE, *(" ".join(row) for row in [*rows[:start], *repeats]))
    return read_records(header, body, options, report)


def _columns(rows: Rows) -> list[list[str]]:
    return [[*filter(None, column)] for column in zip_longest(*sample(rows))]


def _find_header(rows: Rows, options: ReadOptions, is_list: bool) -> Row:
    """Returns the header row, or [] if there is none.

    A known name is not enough: "word" and "level" are words, and "n" is a part of speech.
    """
    numeric = [at for at, cut in enumerate(_columns(rows[1:])) if fraction(cut, is_number) > 0.5]
    first_data = next((at for at, row in enumerate(rows) if any(map(is_number, row))), 0)
    unknown: Row = []
    for at, row in enumerate(rows[: min(HEADER_WITHIN, len(rows) - 1)]):
        names, below = [*filter(None, row)], rows[at + 1 : at + 100]
        if any(map(is_number, row)) or (len(names) < 2 and len(row) != len(below[0])):
            continue
        if options.asks_for(*row) and not options.asks_for(EVERY_CELL, WHOLE_LINES):
            return row
        names_words = any(letters_of(name) in WORD_HEADERS for name in names)
        if any(row[n].lower() not in _MISSING for n in numeric if n < len(row)):
            if names_words or (at == 0 and any(map(is_known_header, names))):
                return row
            if at < first_data:
                unknown = row
        elif (names_words or at == 0) and _is_header_of_text(row, below, at == 0, is_list):
            return row
    return unknown


def _is_header_of_text(first: Row, below: Rows, is_first: bool, is_list: bool) -> bool:
    names = [*filter(None, first)]
    if any(len(name.split()) > 2 or cells.LABEL.fullmatch(name.strip("()")) for name in names):
        return False
    are_known = len(names) > 1 and all(map(is_known_header, names))
    if are_known or not is_first:
        return are_known
    found = [cell for row in below for cell in row if cell]
    if all(name[0].isupper() for name in names) and fraction(found, lambda c: c[0].isupper()) < 0.1:
        return len(below) > 1 and not are_one_list([*names, *found])
    if any(letters_of(name) in WORD_HEADERS for name in names):
        is_full = len(below) > 1 and len(names) <= len(below[-1])  # A wrapped list ends short.
        is_table = not is_list or (is_full and (len(names) <= 3 or not are_one_list(found)))
        return is_table or (any(map(str.istitle, names[1:])) and fraction(found, str.islower) > 0.5)
    has_ids = letters_of(names[0]) in ("id", "guid", "uuid", "noteid", "cardid")
    return not is_list and (has_ids or any(map(is_known_header, names[1:])))


def _are_all_words(rows: Rows, wide: float) -> bool:
    """Whether these are words with separators between them, rather than columns."""
    some, widths = sample(rows), [*map(len, sample(rows))]
    found = [cell for row in some for cell in row if cell]
    later = [cell for row in some for cell in row[1:] if cell]
    if len(rows) == 1:
        return not any(map(is_number, found)) or sum(map(is_word, found)) > 1
    if fraction(later, is_word) <= 0.5 or fraction(found, is_number) > 0.25:
        return False
    columns = _columns([*dict.fromkeys(map(tuple, some))])
    if cells.are_labels(later) or any(0 < len({*cut}) <= 0.75 * len(cut) for cut in columns):
        return False  # A column that repeats itself holds topics or tags.
    is_ragged = widths.count(max(widths)) < 0.9 * len(some) or len(rows[-1]) < widths[0]
    is_grid = max(widths) > 5 and fraction(found, is_word) > 0.9
    is_run_on = all(not row[-1] for row in some[:-1]) and len(rows[-1]) < widths[0]
    return (max(widths) >= wide and (is_ragged or is_grid)) or is_run_on or are_one_list(found)


def read_records(header: Row, rows: Rows, options: ReadOptions, report: Report) -> Listing:
    if options.asks_for(EVERY_CELL, WHOLE_LINES):
        report.notes[Note.EVERY_CELL] = ""
        report.skip(Reason.DIGIT, *(cell for row in rows for cell in row if is_number(cell)))
        return Listing([cell for row in rows for cell in row if cell and not is_number(cell)])
    names = [name for name, _ in zip_longest(header, _columns(rows), fillvalue="")]
    at = _word_column(names, rows, options)
    if len(names) > 1:
        report.notes[Note.COLUMN] = names[at] or str(at + 1)
    words = [row[at] if at < len(row) else "" for row in rows]
    counts = find_counts(names, rows, words, report)
    is_sum = len(counts) > 2 and abs(counts[-1] - sum(counts[:-1])) <= counts[-1] / 1e6
    if is_sum and letters_of(words[-1]) in ("total", "totals", "sum", "grandtotal"):
        report.skip(Reason.TITLE, words.pop())
    return Listing(words, counts[: len(words)])


def _word_column(names: Row, rows: Rows, options: ReadOptions) -> int:
    if options.column:
        numbers = [str(at + 1) for at in range(len(names))]
        for at, name in [*enumerate(names), *enumerate(numbers)]:
            if options.asks_for(name):
                return at
        raise UnreadableError(Fault.UNKNOWN_COLUMN, options.column, names[:8], len(names))
    columns = {at: cut for at, cut in enumerate(_columns(rows)) if any(map(is_word, cut))}
    keys = {at: letters_of(names[at]) for at in columns}
    best = next((name for name in WORD_HEADERS if name in keys.values()), None)
    wordy = [at for at in columns if fraction(columns[at], is_word) >= 0.25]
    wordy = [at for at in wordy if not re.fullmatch(_LABEL_HEADER, keys[at])] or wordy
    wordy = [at for at in wordy if not cells.are_labels(columns[at])] or wordy
    # The first may be mostly phrases, but a later one like that holds definitions.
    wordy[1:] = [at for at in wordy[1:] if fraction(columns[at], is_word) >= 0.5]
    wordy = [at for at in keys if keys[at] == best] or wordy
    if not wordy:
        raise UnreadableError(Fault.NO_WORD_COLUMN, " ".join(rows[0] if rows else names).strip())
    if len(wordy) > 1:
        unique = {name for name in names if name and names.count(name) == 1}
        choices = [names[at] if names[at] in unique else str(at + 1) for at in wordy[:2]]
        raise UnreadableError(Fault.SEVERAL_COLUMNS, choices=choices)
    return wordy[0]


def find_counts(names: Row, rows: Rows, words: Row, report: Report) -> list[float]:
    """Reads the column of counts or ranks. With no header, it takes the first that could be one."""
    ranks: list[float] = []
    for at, name in enumerate(names[:30]):
        # In a comma-separated file, "1,200" has been split into two cells.
        spill = [cell for row in sample(rows) for cell in row[at + 1 :]]
        is_cut = all(re.fullmatch(r"\d{3}", c) for c in spill) and at + 1 in map(len, sample(rows))
        values = cells.as_counts(["".join(row[at : None if is_cut else at + 1]) for row in rows])
        if not values or values == [*map(len, words)]:
            continue
        is_unknown = not (is_known_header(name) or cells.is_numbering(values))
        if re.fullmatch(_RANK_HEADER, letters_of(name)):
            ranks = ranks or [1 / (1 + rank) if rank else 0 for rank in values]
        elif re.fullmatch(_COUNT_HEADER, letters_of(name)) or (is_unknown and not any(names)):
            return values
        elif is_unknown and name:
            report.notes.setdefault(Note.UNUSED_NUMBERS, name)
    return ranks
