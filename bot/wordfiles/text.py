"""Plain text: deciding whether it is a table or a list of lines, and reading it as that."""

import re
from itertools import takewhile

from bot.wordfiles import tables
from bot.wordfiles.cells import fraction, sample
from bot.wordfiles.cleaning import lines_in, without_bullets, without_title
from bot.wordfiles.delimiters import header_delimiter, split_rows, usual_delimiter
from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.lines import read_lines
from bot.wordfiles.options import WHOLE_LINES, ReadOptions
from bot.wordfiles.report import Report
from bot.wordfiles.tables import Rows, is_known_header, read_table
from bot.wordfiles.tally import Listing

# Anki begins an export with lines such as "#separator:tab" and "#tags column:4".
_ANKI_HEADER = re.compile(r"(?:#.*\n){0,20}?#separator:(.+)\n(?:#[\w ]++:.*\n)*+")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_RUNS_ON = re.compile(r"(?:[^,]++,){3,}+")  # Three cells or more, with a comma after each.


def read_text(text: str, options: ReadOptions, report: Report, is_csv: bool) -> Listing:
    if not text or text.isspace():
        raise UnreadableError(Fault.EMPTY)
    text = re.sub("   +", "  ", text)  # Long runs of spaces would make later patterns quadratic.
    options.check_entries(text.count(" ") // 8)
    if cards := _ANKI_HEADER.match(text):
        return _read_anki_export(cards, options, report)
    if bracketed := re.fullmatch(r"\s*+\[([^\]]*+)\]\s*", text):
        text = bracketed[1]
    lines, delimiter = lines_in(text, report)
    delimiter = delimiter or header_delimiter(lines, options)
    if not delimiter or options.asks_for(WHOLE_LINES):
        lines = without_title(without_bullets(lines, report), options, report)
    if options.asks_for(WHOLE_LINES):
        return Listing(lines)
    if not (delimiter := delimiter or usual_delimiter(lines)):
        return read_lines(lines, options, report, is_csv)
    if not is_csv and lines and (", " in lines[-1] or all(map(_RUNS_ON.fullmatch, sample(lines)))):
        lines[-1] = lines[-1].removesuffix(",")  # A typed list may end in a comma.
    return read_rows(split_rows(lines, delimiter, options), options, report, is_csv, delimiter)


def _read_anki_export(head: re.Match[str], options: ReadOptions, report: Report) -> Listing:
    delimiter = _SEPARATORS.get(head[1].strip().lower(), head[1][0])
    rows = [*filter(any, split_rows(head.string[head.end() :].split("\n"), delimiter, options))]
    names = dict(enumerate("".join(re.findall("#columns:(.*)", head[0])).split(delimiter), 1))
    names |= {int(n): name for name, n in re.findall(r"#(\w+) column:(\d{1,3})", head[0])}
    header = [names.get(at + 1, "") for at in range(max(map(len, rows), default=0))]
    return tables.read_records(header, rows, options, report)


def read_rows(rows: Rows, options: ReadOptions, report: Report, is_csv: bool, sep: str) -> Listing:
    if all(sum(map(bool, row)) <= 1 for row in rows):  # Read a single column as lines of text.
        text = "\n".join(" ".join("".join(row).split()) for row in rows)
        return read_text(text, options, report, is_csv)
    rows = [*filter(any, rows)]
    if spare := min(len([*takewhile(lambda cell: not cell, reversed(row))]) for row in rows):
        rows = [row[:-spare] for row in rows]  # Every row ends in this many empty cells.
    if len(rows) <= 2 and fraction(rows[-1], is_known_header) > 0.5:
        raise UnreadableError(Fault.ONLY_A_HEADER)
    wide = float("inf") if sep in "\t|" else 5 if is_csv else 3  # Tabs and bars mark columns.
    return read_table(rows, options, report, wide)
