"""Plain text: finding what separates a line's word from the rest of it."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from bot.errors import WordListError
from bot.wordfiles import cells
from bot.wordfiles.cells import is_word
from bot.wordfiles.header_names import is_known_header
from bot.wordfiles.headers import find_header
from bot.wordfiles.lines import MARK, read_lines, read_marked, read_spaced, tidy
from bot.wordfiles.listing import Listing
from bot.wordfiles.options import WHOLE_LINES, ReadOptions
from bot.wordfiles.sampling import sample, share
from bot.wordfiles.tables import NoWordColumnError, read_table
from bot.wordfiles.titles import HEADER_WITHIN, read_single_column, title_length

_DELIMITERS = "\t,;|，、；،\x1f"
_WITH_A_HEADER = ":~^=/"
_EXCEL_HINT = re.compile(r'"?sep=(.)"?', re.IGNORECASE)
_FIRST_SEPARATOR = re.compile(rf" *(?P<delimiter>[{_DELIMITERS}])|(?P<mark>{MARK})|(?P<space>\s)")
_BY_MARK, _BY_SPACE = "mark", "space"  # Its groups.
# What may begin a line, and hold a separator that is none.
_FIRST_CELL = re.compile(r'^"[^"]*"|^\d{1,3}(,\d{3})+(?= )')


def read_text(raw: list[str], options: ReadOptions, is_table: bool) -> Listing:
    if options.asks_for(WHOLE_LINES):
        return read_single_column(tidy(raw)[0], options, is_table=False)
    if hint := _EXCEL_HINT.fullmatch(raw[0].strip()):
        return read_table(_split(raw[1:], hint[1], options), options)
    if delimiter := _header_delimiter(raw, options):
        return read_table(_split(raw, delimiter, options), options)
    lines, headings = tidy(raw)
    skip = title_length(lines)
    body = [line for line in lines[skip:] if line]
    if separator := _usual_separator(sample(body)):
        listing = _read_separated(body, separator, options, is_table)
        listing.titles += [line for line in lines[:skip] if any(map(str.isalnum, line))]
    else:
        listing = read_lines(lines, options, is_table)
    listing.titles += headings
    return listing


def _read_separated(
    body: list[str], separator: str, options: ReadOptions, is_table: bool
) -> Listing:
    if separator == _BY_MARK:
        return read_marked(body, options)
    if delimiter := _steady_delimiter(body) if separator == _BY_SPACE else separator:
        try:
            return read_table(_split(body, delimiter, options), options, is_table)
        except NoWordColumnError:
            if separator != _BY_SPACE:
                raise
    return read_spaced(body, options)


def _header_delimiter(raw: list[str], options: ReadOptions) -> str | None:
    """A header that we know settles the delimiter, whatever the cells below it hold."""
    head = [line for line in raw[: 5 * HEADER_WITHIN] if line.strip()]
    for delimiter in _DELIMITERS + _WITH_A_HEADER:
        if share(head, lambda line: delimiter in line) < (0.3 if delimiter in _DELIMITERS else 0.8):  # noqa: B023
            continue
        rows = [row for row in _split(head, delimiter, options) if any(row)]
        at = find_header(rows, options) if rows else None
        names = [] if at is None else [cell for cell in rows[at] if cell]
        if len(names) > 1 and any(is_known_header(n) or options.asks_for(n) for n in names):
            return delimiter
    return None


def _usual_separator(lines: Sequence[str]) -> str | None:
    """A delimiter, or the kind of gap that ends the first cell. None if most have none."""
    firsts = (_FIRST_SEPARATOR.search(_FIRST_CELL.sub("q", line[:200])) for line in lines)
    votes = Counter(found["delimiter"] or found.lastgroup for found in firsts if found)
    if votes.total() <= len(lines) / 2:
        return None
    spaces = votes.pop(_BY_SPACE, 0)  # A title or a phrase has one too, so it must win outright.
    if not votes or spaces > votes.total():
        is_phrases = spaces <= 0.75 * len(lines) and not any(map(str.isdigit, "".join(lines)))
        return None if is_phrases and share(lines, is_word) > 0.2 else _BY_SPACE
    [(usual, lines_with_it)] = votes.most_common(1)
    return usual if lines_with_it >= len(lines) / 2 else None


def _steady_delimiter(lines: list[str]) -> str | None:
    """One that cuts every line into as many cells, though the first cells have spaces."""
    for delimiter in _DELIMITERS:
        widths = Counter(len(_split_line(line, delimiter)) for line in sample(lines))
        [(width, having)] = widths.most_common(1)
        is_prose = delimiter in ",;" and share(sample(lines), lambda line: f"{delimiter} " in line)  # noqa: B023
        if width > 1 and having >= 0.9 * widths.total() and not is_prose:
            return delimiter
    return None


def _split(lines: Sequence[str], delimiter: str, options: ReadOptions) -> list[list[str]]:
    if sum(line.count(delimiter) for line in lines) > options.limits.entries * cells.WIDEST_TABLE:
        raise WordListError(f"it has too many cells. The limit is {options.limits.words:,} words.")
    rows = None
    with suppress(csv.Error, ValueError):
        ended = (line.rstrip(" ") + "\n" for line in lines)
        rows = list(csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True))
    if rows and delimiter == "\t" and any("\n" in c and "\t" in c for row in rows for c in row):
        rows = None
    # A stray quote must not swallow the lines after it, so then each line stands alone.
    rows = rows or [_split_line(line, delimiter) for line in lines]
    if delimiter == "|":  # A Markdown table has bars outside its cells, and a rule.
        rows = [row[not row[0].strip() :] for row in rows if "".join(row).strip(" :-")]
    return [[cell.strip() for cell in row] for row in rows]


def _split_line(line: str, delimiter: str) -> list[str]:
    with suppress(csv.Error, ValueError, StopIteration):
        return next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    return line.split(delimiter)
