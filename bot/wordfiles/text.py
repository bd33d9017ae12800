"""Plain text: a table, or lines that each hold a word, its count, its definition or more words."""

import csv
import re
from collections import Counter
from contextlib import suppress
from itertools import groupby, product, takewhile

from bot.wordfiles import cells, tables
from bot.wordfiles.cells import are_one_list, fraction, is_number, is_word, letters_of, sample
from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.options import EVERY_CELL, WHOLE_LINES, ReadOptions
from bot.wordfiles.report import Note, Reason, Report
from bot.wordfiles.tables import HEADER_WITHIN, Row, Rows, is_known_header, read_table
from bot.wordfiles.tally import Listing

DELIMITERS = "\t,;|，、；،"
_UNSPACED_DELIMITER = re.compile(r"[\t|]|[,;](?! |\d{3})")  # Prose and numbers have none.
# What stands between a word and its definition, if not just a space.
_MARK = re.compile(r"\t| +[-–—=]{1,2}>? +|- | ?[–—→]| *[:：=] *| +(?=[(\[/])|(?<=[A-Z]),(?![A-Z ])")
_CELL = re.compile(rf'(?:"[^"]*"|[\d,]+\d(?= ))?+.*?(?: *([{DELIMITERS}])|{_MARK.pattern}|\s)')
_LABELLED_LIST = re.compile(rf"\w++(?:{_MARK.pattern})\w++(?: ?, ?\w++)++")
_COMMENT = re.compile(
    r"(?m)^/\*[^*]{0,9999}+(?:\*(?!/)[^*]{0,999}+){0,99}+\*/.*\n?"
    r"|^[^\S\n]*+(?:#(?![,;\t|:]|\d{1,3}[.):]? +\S+$)|//|/\*|<!--|;+ |% |-- ).*\n?"
)
_BULLET = re.compile(
    r"^(?:[-*+>–—]\s+|[•·‣◦▪●○■□☐✓➤→\uf0b7]\s*|\(?\d{1,7}[.)\]:](?![\d,;|])\s*"
    r"|[#\[]\d{1,7}[.):\]]?\s+|\d{1,7}(?: +[-–—] +|- ?(?=[^\W\d]))|[a-z][.)] +(?!\d)|\[[ x]\] +)+"
)
_UNSPACED_BULLET = re.compile(r"^[-*](?=[^\W\d].*+(?<!\*))")
# Several to a line: "cat (n), dog (n)", "cat:5, dog:4" or "1. cat   2. dog".
_ITEM = re.compile(r"\b([^\W\d]++(?: ?\([^()]{1,30}\)|[: ] ?\d++(?![.)]))|\d{1,7}[.)] ?[^\W\d]++)")
# Anki begins an export with lines such as "#separator:tab" and "#tags column:4".
_CARDS = re.compile(r"(?:#.*\n){0,20}?#separator:(.+)\n(?:#[\w ]++:.*\n)*+")
_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_RULE = re.compile(r"[-=_*~]{3,}")
_RUNS_ON = re.compile(r"(?:[^,]++,){3,}+")  # Three cells or more, with a comma after each.


def read_text(text: str, options: ReadOptions, report: Report, is_csv: bool) -> Listing:
    if not text or text.isspace():
        raise UnreadableError(Fault.EMPTY)
    text = re.sub("   +", "  ", text)  # Long runs of spaces would make later patterns quadratic.
    options.check_entries(text.count(" ") // 8)
    if cards := _CARDS.match(text):
        return _read_cards(cards, options, report)
    if bracketed := re.fullmatch(r"\s*+\[([^\]]*+)\]\s*", text):
        text = bracketed[1]
    lines, delimiter = lines_in(text, report)
    delimiter = delimiter or _header_delimiter(lines, options)
    if not delimiter or options.asks_for(WHOLE_LINES):
        lines = _without_title(_without_bullets(lines, report), options, report)
    if options.asks_for(WHOLE_LINES):
        return Listing(lines)
    if not (delimiter := delimiter or _usual_delimiter(lines)):
        return _read_lines(lines, options, report, is_csv)
    if not is_csv and lines and (", " in lines[-1] or all(map(_RUNS_ON.fullmatch, sample(lines)))):
        lines[-1] = lines[-1].removesuffix(",")  # A typed list may end in a comma.
    return read_rows(split_rows(lines, delimiter, options), options, report, is_csv, delimiter)


def lines_in(text: str, report: Report) -> tuple[list[str], str | None]:
    """Returns the lines that are not comments, and the delimiter if Excel's first line names it."""
    if comments := _COMMENT.findall(text):
        report.skip(Reason.COMMENT, *(comment.replace("\n", " ") for comment in comments))
        text = _COMMENT.sub("", text)
    lines = [line.strip(" ") for line in text.split("\n")]
    hint = re.match(r'(?i)"?sep=(.)"? *\n', text)
    return (lines[1:], hint[1]) if hint else (lines, None)


def _read_cards(head: re.Match[str], options: ReadOptions, report: Report) -> Listing:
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


def _without_bullets(lines: list[str], report: Report) -> list[str]:
    some = [*filter(None, map(str.strip, sample(lines)))]
    if fraction(some, _UNSPACED_BULLET.match) > 0.5:
        lines = [_UNSPACED_BULLET.sub("", line) for line in lines]
    has_headings = fraction(some, _BULLET.match) > 0.6
    has_cells = not has_headings and fraction(some, lambda line: "\t" in line) > 0.5
    plain = []
    for whole in lines:
        line = whole.strip(" " if has_cells and whole.strip() else None)  # A cell may be empty.
        if has_headings and (line[:1].isupper() or _RULE.fullmatch(line)):
            report.skip(Reason.TITLE, line)
        elif line.isalpha():
            plain.append(line)
        else:
            for item in _items_in(line):
                plain.append(re.sub(r"\s(#|//).*", "", _BULLET.sub("", item)).strip(" "))
    return plain


def _items_in(line: str) -> list[str]:
    """Splits a line that holds several items and nothing else."""
    items = _ITEM.findall(line) if _ITEM.match(line) else []
    return items if len(items) > 1 and not _ITEM.sub("", line).strip(" \t,;") else [line]


def _without_title(lines: list[str], options: ReadOptions, report: Report) -> list[str]:
    """Drops blank lines, and a title: a few lines that a blank line or a rule sets off."""
    lines = lines[next((at for at, line in enumerate(lines) if line), 0) :]
    names = filter(is_word, _MARK.split(lines[0][:200])) if lines else ()
    if options.asks_for(*names) and not options.asks_for(EVERY_CELL, WHOLE_LINES):
        return [*filter(None, lines)]  # The line that names the chosen column is the header.
    end = next((at for at, line in enumerate(lines[:6]) if not line or _RULE.fullmatch(line)), 0)
    title, below = lines[:end], [*filter(None, lines[end + 1 : 1000])]
    is_underlined = end == 1 and lines[end] and not any(map(_RULE.match, below))
    is_title = is_underlined or all(_stands_out(line, below) for line in title)
    if is_title and 0 < end < len(re.findall(r"\w+", " ".join(below[:6]))):
        report.skip(Reason.TITLE, *title)
        return [*filter(None, lines[end + 1 :])]
    return _without_prose_above([*filter(None, lines)], report)


def _without_prose_above(lines: list[str], report: Report) -> list[str]:
    above = [*takewhile(lambda line: not is_word(line), lines[:HEADER_WITHIN])]
    is_prose = above and not (_UNSPACED_DELIMITER.search(above[0]) or _has_only_headers(above[0]))
    title = above[:1] if is_prose and _stands_out(above[0], sample(lines[1:])) else []
    # Above many bare words, "Source: a book" is no definition.
    if len(lines) > 2 * len(above) and fraction(lines[len(above) :], is_word) > 0.9:
        title = [*takewhile(lambda it: it[:2].istitle() or not it.strip(",;|"), above)] or title
    report.skip(Reason.TITLE, *title)
    return lines[len(title) :]


def _stands_out(line: str, below: Row) -> bool:
    """Whether the line ends in a colon, or is capitalised differently from the lines below."""
    is_odd = line[:1].isupper() and fraction(below or [line], lambda it: it[:1].isupper()) < 0.1
    is_odd |= not line[:2].isupper() and fraction(below, lambda it: it[:2].isupper()) > 0.9
    return line.endswith(":") or (is_odd and not (is_word(line) and are_one_list([line, *below])))


def _has_only_headers(line: str) -> bool:
    return all(map(is_known_header, re.findall(r"\w+", line[:200]) or [""]))


def _header_delimiter(lines: list[str], options: ReadOptions) -> str | None:
    """Returns the delimiter that splits an early line into known headers, if one does."""
    head = [line[:1000] for line in lines[:100] if line]
    usual = [d for d in DELIMITERS + ":~^=/" if sum(d in line for line in head) > len(head) / 4]
    for delimiter, line in product(usual, head[:HEADER_WITHIN]):
        names = [name for name in line.split(delimiter) if name.strip()]
        if sum(is_known_header(n) or options.asks_for(n) for n in names) > max(1, len(names) / 2):
            return delimiter
    return None


def _usual_delimiter(lines: list[str]) -> str | None:
    """Returns the delimiter after most lines' first cell, or else one in nearly every line."""
    some = [line[:200] for line in sample(lines)]
    firsts = Counter(end[1] for line in some if (end := _CELL.match(line)) and end[1])
    others = Counter(end[0] for line in some if (end := _UNSPACED_DELIMITER.search(line)))
    always = {each for each in firsts if all(each in line for line in some)}  # After phrases too.
    usual = [each for each in firsts if firsts[each] > len(some) / (4 if each in always else 2)]
    usual += [each for each in others if others[each] > 0.9 * len(some)]
    return usual[0] if usual else None


def split_rows(lines: list[str], delimiter: str, options: ReadOptions) -> list[list[str]]:
    options.check_entries(sum(line.count(delimiter) for line in lines) // 4)
    if delimiter == "|":  # A Markdown table has bars outside its cells, and a rule.
        lines = [line.removeprefix("|") for line in lines if line.strip(" :-|")]
    rows = _csv_rows(lines, delimiter)
    # A stray quote must not swallow the lines after it, so then each line stands alone.
    swallowed = (cell for row in rows for cell in row if "\n" in cell and "\t" in cell)
    if not rows or (delimiter == "\t" and any(swallowed)):
        rows = [(_csv_rows([line], delimiter) or [line.split(delimiter)])[0] for line in lines]
    return [[cell.strip() for cell in row] for row in rows]


def _csv_rows(lines: list[str], delimiter: str) -> list[list[str]]:
    with suppress(csv.Error, ValueError):
        ended = (line + "\n" for line in lines)
        return list(csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True))
    return []


def _read_lines(lines: list[str], options: ReadOptions, report: Report, is_csv: bool) -> Listing:
    widths = {len(line.split()) for line in sample(lines)[1:]}
    width = widths.pop() if len(widths) == 1 else 2
    some = [_cut_at_numbers(line[:1000], width) for line in sample(lines)]
    if fraction(some, lambda row: len(row) > 1 and any(map(is_number, row))) > 0.5:
        return read_table([_cut_at_numbers(line, width) for line in lines], options, report)
    if options.column and not options.asks_for("1") and lines and fraction(lines, is_word) < 0.5:
        rows = [_MARK.split(line, 1) if is_word(_head(line)) else line.split() for line in lines]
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
    spaced = fraction(lines, lambda line: " " in _head(line))
    found = sample(" ".join(sample(lines)).split())
    are_words = len({*found}) >= 0.8 * len(found) and fraction(found, is_word) >= 0.9
    is_lone_row = len(lines) == 1 and not lines[0][0].isupper()
    if spaced > 0.5 and are_words and not options.column and (is_lone_row or are_one_list(found)):
        return Listing(" ".join(lines).split())
    defines_phrases = spaced <= 0.75 and fraction(lines, _MARK.search) > 0.9
    is_spaced = spaced > 0.5 and fraction(lines, is_word) <= 0.25 and not defines_phrases
    are_defined = (is_spaced and options.asks_for("1")) or _are_defined(lines, is_spaced)
    if is_spaced and not are_defined:
        raise UnreadableError(Fault.SPACED_LINES, next(line for line in lines if " " in line))
    if not options.column and fraction(lines, _LABELLED_LIST.fullmatch) > 0.5:
        raise UnreadableError(Fault.WORDS_ON_BOTH_SIDES, lines[0])
    if are_defined or fraction(lines, _MARK.search) > 0.5:
        report.notes[Note.FIRST_WORDS] = ""
    return Listing([word for line in lines for word in _words_in(line, are_defined)])


def _is_header(first: str, rest: Row, options: ReadOptions, report: Report, is_csv: bool) -> bool:
    """Outside a CSV file, a first line such as "word" is a header only if it stands out."""
    if not is_word(first) or (options.asks_for(first) and not options.asks_for(EVERY_CELL)):
        return options.asks_for(first) or (_has_only_headers(first) and bool(rest))
    breaks_order = len(rest) > 5 and cells.are_sorted(rest) and first.lower() > rest[0].lower()
    breaks_length = len(rest) > 3 and {*map(len, rest)} == {len(rest[0])} != {len(first)}
    breaks_case = {entry[:1].isupper() for entry in rest} == {not first[:1].isupper()}
    is_known = letters_of(first) in tables.WORD_HEADERS
    is_odd = not options.column and len(rest) > 4 and _stands_out(first, rest)
    has_sign = is_csv or breaks_order or breaks_length or breaks_case
    if (is_known and has_sign) or (is_odd and are_one_list(rest)):
        return True
    if is_known or is_odd:
        report.notes[Note.KEPT_FIRST_LINE] = first
    elif options.column and not options.asks_for("1", EVERY_CELL):
        raise UnreadableError(Fault.UNKNOWN_COLUMN, options.column, number=1)
    return False


def _head(line: str) -> str:
    """Returns the part of a line before its definition."""
    return _MARK.split(line, 1)[0].strip()


def _cut_at_numbers(line: str, usual_width: int) -> list[str]:
    """Splits a line into text and numbers: "ice cream 7" has two cells, as "cat: 12" does."""
    tokens = line.replace("  ", " ").split(" ")
    if len(tokens) == 2 and tokens[0].isalpha() and tokens[1].isdecimal():
        return tokens  # Long lists are mostly in this form, and the rest is slow.
    pair, has_number = _MARK.split(line, 1), any(map(is_number, tokens))
    is_labelled = len(pair) > 1 and not any(map(is_number, pair[0].split()))
    is_numbered = len(pair) > 1 and is_number(pair[0]) and is_word(pair[1])
    is_footer = is_labelled and not has_number and ", " in pair[1]  # "Name: count, dtype: int64".
    if is_numbered or (is_labelled and not is_footer):
        return [cell.strip() for cell in pair]
    if len(tokens) == usual_width and (has_number or _has_only_headers(line)):
        return tokens
    runs = groupby(tokens, is_number)
    return [cell for are_numbers, run in runs for cell in (run if are_numbers else [" ".join(run)])]


def _are_defined(lines: list[str], is_spaced: bool) -> bool:
    """Whether the lines with spaces define their first words, unlike phrases or prose."""
    spaced = [line for line in lines if " " in line]
    rows = [line.split() for line in sample(spaced) if " " in _head(line)]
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
    are_marked = fraction(lines, lambda line: not is_word(line) and is_word(_head(line))) > 0.5
    are_marked |= fraction(lines, _MARK.search) > 0.9
    return are_long and len(spaced) > len(lines) / 20 and not are_marked


def _words_in(line: str, is_defined: bool) -> list[str]:
    """Returns the line's words. If it has none, returns the line, which is reported as skipped."""
    if line.isalpha() or re.match(r"(?i)totals?\W{1,3}\d|.*:$", line):
        return [line]
    head = _head(line).partition(" ")[0] if is_defined else _head(line)
    if is_word(head):
        return [head]
    pieces = [piece for piece in re.split("[,;]", line.partition(" ; ")[0]) if piece.strip()]
    if fraction(pieces, is_word) > 0.6:
        return pieces
    words = [token for token in line.split() if not is_number(token)]
    return words if len(words) == 1 and line.islower() else [line]  # Not "Page 3".
