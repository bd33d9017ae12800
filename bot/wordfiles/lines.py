"""Lines with no delimiter. Each holds a word, and perhaps a count, a definition or more words."""

import re
from itertools import groupby

from bot.wordfiles import cells, tables
from bot.wordfiles.cells import (
    DEFINITION_MARK,
    are_one_list,
    fraction,
    is_number,
    is_word,
    letters_of,
    sample,
)
from bot.wordfiles.cleaning import stands_out
from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.options import EVERY_CELL, ReadOptions
from bot.wordfiles.report import Note, Reason, Report
from bot.wordfiles.tables import Row, has_only_headers, read_table
from bot.wordfiles.tally import Listing

# As in "animals: cat, dog".
_LABELLED_LIST = re.compile(rf"\w++(?:{DEFINITION_MARK.pattern})\w++(?: ?, ?\w++)++")


def read_lines(lines: list[str], options: ReadOptions, report: Report, is_csv: bool) -> Listing:
    widths = {len(line.split()) for line in sample(lines)[1:]}
    width = widths.pop() if len(widths) == 1 else 2
    some = [_cut_at_numbers(line[:1000], width) for line in sample(lines)]
    if fraction(some, lambda row: len(row) > 1 and any(map(is_number, row))) > 0.5:
        return read_table([_cut_at_numbers(line, width) for line in lines], options, report)
    if options.column and not options.asks_for("1") and lines and fraction(lines, is_word) < 0.5:
        rows = [*map(_cut_at_definition, lines)]
        entries = read_table(rows, options, report).entries
        return Listing([piece for entry in entries for piece in re.split("[,;]", entry)])
    if lines and _is_header(lines[0], sample(lines[1:]), options, report, is_csv):
        header, *rest = lines
        repeats = [] if header.islower() else [line for line in rest if line == header]
        lines = [line for line in rest if line != header] if repeats else rest
        report.skip(Reason.TITLE, header, *repeats)
    return _read_words(lines, options, report)


def _read_words(lines: list[str], options: ReadOptions, report: Report) -> Listing:
    """Reads lines that hold a word each, several words each, or a word and its definition."""
    spaced = fraction(lines, lambda line: " " in _headword(line))
    found = sample(" ".join(sample(lines)).split())
    are_words = len({*found}) >= 0.8 * len(found) and fraction(found, is_word) >= 0.9
    is_lone_row = len(lines) == 1 and not lines[0][0].isupper()
    if spaced > 0.5 and are_words and not options.column and (is_lone_row or are_one_list(found)):
        return Listing(" ".join(lines).split())
    defines_phrases = spaced <= 0.75 and fraction(lines, DEFINITION_MARK.search) > 0.9
    is_spaced = spaced > 0.5 and fraction(lines, is_word) <= 0.25 and not defines_phrases
    are_defined = (is_spaced and options.asks_for("1")) or _are_defined(lines, is_spaced)
    if is_spaced and not are_defined:
        raise UnreadableError(Fault.SPACED_LINES, next(line for line in lines if " " in line))
    if not options.column and fraction(lines, _LABELLED_LIST.fullmatch) > 0.5:
        raise UnreadableError(Fault.WORDS_ON_BOTH_SIDES, lines[0])
    if are_defined or fraction(lines, DEFINITION_MARK.search) > 0.5:
        report.notes[Note.FIRST_WORDS] = ""
    return Listing([word for line in lines for word in _words_in(line, are_defined)])


def _is_header(first: str, rest: Row, options: ReadOptions, report: Report, is_csv: bool) -> bool:
    """Outside a CSV file, a first line such as "word" is a header only if it stands out."""
    if not is_word(first) or (options.asks_for(first) and not options.asks_for(EVERY_CELL)):
        return options.asks_for(first) or (has_only_headers(first) and bool(rest))
    breaks_order = len(rest) > 5 and cells.are_sorted(rest) and first.lower() > rest[0].lower()
    breaks_length = len(rest) > 3 and {*map(len, rest)} == {len(rest[0])} != {len(first)}
    breaks_case = {entry[:1].isupper() for entry in rest} == {not first[:1].isupper()}
    is_known = letters_of(first) in tables.WORD_HEADERS
    is_odd = not options.column and len(rest) > 4 and stands_out(first, rest)
    has_sign = is_csv or breaks_order or breaks_length or breaks_case
    if (is_known and has_sign) or (is_odd and are_one_list(rest)):
        return True
    if is_known or is_odd:
        report.notes[Note.KEPT_FIRST_LINE] = first
    elif options.column and not options.asks_for("1", EVERY_CELL):
        raise UnreadableError(Fault.UNKNOWN_COLUMN, options.column, number=1)
    return False


def _headword(line: str) -> str:
    """Returns the part of a line before its definition."""
    return DEFINITION_MARK.split(line, 1)[0].strip()


def _cut_at_definition(line: str) -> list[str]:
    return DEFINITION_MARK.split(line, 1) if is_word(_headword(line)) else line.split()


def _cut_at_numbers(line: str, usual_width: int) -> list[str]:
    """Splits a line into text and numbers: "ice cream 7" has two cells, as "cat: 12" does."""
    tokens = line.replace("  ", " ").split(" ")
    if len(tokens) == 2 and tokens[0].isalpha() and tokens[1].isdecimal():
        return tokens  # Long lists are mostly in this form, and the rest is slow.
    pair, has_number = DEFINITION_MARK.split(line, 1), any(map(is_number, tokens))
    is_labelled = len(pair) > 1 and not any(map(is_number, pair[0].split()))
    is_numbered = len(pair) > 1 and is_number(pair[0]) and is_word(pair[1])
    is_footer = is_labelled and not has_number and ", " in pair[1]  # "Name: count, dtype: int64".
    if is_numbered or (is_labelled and not is_footer):
        return [cell.strip() for cell in pair]
    if len(tokens) == usual_width and (has_number or has_only_headers(line)):
        return tokens
    runs = groupby(tokens, is_number)
    return [cell for are_numbers, run in runs for cell in (run if are_numbers else [" ".join(run)])]


def _are_defined(lines: list[str], is_spaced: bool) -> bool:
    """Whether the lines with spaces define their first words, unlike phrases or prose."""
    spaced = [line for line in lines if " " in line]
    rows = [line.split() for line in sample(spaced) if " " in _headword(line)]
    heads, later = [row[0] for row in rows], [word for row in rows for word in row[1:]]
    is_tagged = fraction(rows, lambda row: row[-1].endswith("]")) > 0.5
    are_words = fraction(heads, is_word) >= 0.8 and len({*heads}) >= 0.8 * len(heads)
    if not are_words or is_tagged or len(rows) < 2:
        return are_words and is_tagged
    if fraction(heads, str.isupper) > 0.9 > fraction(later, str.isupper):
        return True
    if is_spaced:
        is_grid = fraction(later, is_word) > 0.9 and fraction(later, lambda w: len(w) <= 2) < 0.05
        return cells.are_labels(later) or (are_one_list(heads) and not is_grid)
    # A phrase has two or three words, and a line of prose is apt to begin with a short one.
    are_long = len(later) >= 2.5 * len(rows) and fraction(heads, lambda word: len(word) > 2) > 0.8
    are_marked = fraction(lines, lambda line: not is_word(line) and is_word(_headword(line))) > 0.5
    are_marked |= fraction(lines, DEFINITION_MARK.search) > 0.9
    return are_long and len(spaced) > len(lines) / 20 and not are_marked


def _words_in(line: str, is_defined: bool) -> list[str]:
    """Returns the line's words. If it has none, returns the line, which is reported as skipped."""
    if line.isalpha() or re.match(r"(?i)totals?\W{1,3}\d|.*:$", line):
        return [line]
    head = _headword(line).partition(" ")[0] if is_defined else _headword(line)
    if is_word(head):
        return [head]
    pieces = [piece for piece in re.split("[,;]", line.partition(" ; ")[0]) if piece.strip()]
    if fraction(pieces, is_word) > 0.6:
        return pieces
    words = [token for token in line.split() if not is_number(token)]
    return words if len(words) == 1 and line.islower() else [line]  # Not "Page 3".
