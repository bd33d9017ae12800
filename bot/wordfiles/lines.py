"""Lines that are no table: bullets and comments, and a word with a count or a definition."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from bot.errors import WordListError
from bot.wordfiles import cells
from bot.wordfiles.cells import is_word
from bot.wordfiles.header_names import is_known_header
from bot.wordfiles.listing import Listing
from bot.wordfiles.numbers import is_number
from bot.wordfiles.options import EVERY_CELL, WHOLE_LINES, ReadOptions
from bot.wordfiles.phrases import Phrase
from bot.wordfiles.sampling import sample, share
from bot.wordfiles.tables import NoWordColumnError, read_table
from bot.wordfiles.titles import read_single_column, stands_out

# What stands between a word and its definition.
MARK = r" +[-–—=]{1,2}>? +|- | ?[–—→]| *[:：=] *| +(?=[(\[/])"

_MARK = re.compile(rf"\t|{MARK}")
_COMMENT = re.compile(r"#(?![,;\t|]|\d{1,3}[.):]? +\S+$)|//|/\*|<!--|;+ |% |-- ")
_TRAILING_COMMENT = re.compile(r"\s(#|//).*")
_BULLET = re.compile(
    r"(?:[-*+>–—]\s+|[•·‣◦▪●○■□☐✓➤→\uf0b7]\s*|\(?\d{1,7}[.)\]:](?![\d,;|])\s*"
    r"|[#\[]\d{1,7}[.):\]]?\s+|\d{1,7}(?: +[-–—] +|- ?(?=[^\W\d]))|[a-z][.)] +(?!\d)|\[[ x]\] +)+"
)
_TIGHT_BULLET = re.compile(r"^[-*](?=[^\W\d])")
# Several to a line: "cat (n), dog (n)", "cat:5, dog:4" or "1. cat   2. dog".
_ANNOTATED = re.compile(r"\b[^\W\d]++(?: ?\([^()]{1,30}\)|[: ] ?\d++)")
_NUMBERED = re.compile(r"\d{1,7}[.)] ?[^\W\d]++")


def tidy(raw: Sequence[str]) -> tuple[list[str], list[str]]:
    """The lines without comments, bullets and numbering; and the headings among the bullets."""
    lines = [line.strip() for line in raw]
    lines = [line for line in lines if line.isalpha() or not _COMMENT.match(line)]
    some = sample([line for line in lines if line])
    if share(some, _TIGHT_BULLET.match) > 0.5:
        lines = [_TIGHT_BULLET.sub("", line) if line[-1:] != "*" else line for line in lines]
    headings = []
    if share(some, _BULLET.match) > 0.6:
        headings = [line for line in lines if line[:1].isupper()]
        lines = [line for line in lines if not line[:1].isupper()]
    tidied: list[str] = []
    for line in lines:
        if line.isalpha():
            tidied.append(line)
        else:
            tidied += map(_tidied, _several(line) or [line])
    return tidied, headings


def _several(line: str) -> list[str] | None:
    for item in (_ANNOTATED, _NUMBERED):
        if item.match(line) and len(found := item.findall(line)) > 1:
            return None if item.sub("", line).strip(" \t,;") else found
    return None


def _tidied(line: str) -> str:
    bullet = _BULLET.match(line)
    return _TRAILING_COMMENT.sub("", line[bullet.end() :] if bullet else line).strip(" ")


def read_lines(lines: list[str], options: ReadOptions, is_table: bool) -> Listing:
    """One word to a line, but for a few that have more."""
    listing = read_single_column(lines, options, is_table)
    entries: list[str] = []
    has_begun = False
    for line in listing.entries:
        if line.isalpha():
            entries.append(line)
            has_begun = True
        else:  # Above the first word, "Source: a book" is a title and no definition.
            entries += _words_in(line) if has_begun or not line[:1].isupper() else [line]
    listing.entries = entries
    return listing


def _words_in(line: str) -> list[str]:
    pieces = [piece for piece in re.split("[,;]", line.partition(" ; ")[0]) if piece.strip()]
    if share(pieces, is_word) > 0.6:
        return pieces
    if re.match(r"totals?\W{1,3}\d", line, re.IGNORECASE) or line.endswith(":"):
        return [line]
    tokens = line.split()
    if len(tokens) == 2 and any(map(is_number, tokens)) and line.islower():  # Not "Page 3".
        return [*filter(is_word, tokens)] or [line]
    return [word] if is_word(word := _MARK.split(line, maxsplit=1)[0]) else [line]


def read_marked(lines: list[str], options: ReadOptions) -> Listing:
    """Lines such as "cat: a small pet", "cat = 7" or "pets: cat, dog"."""
    rows = [[cell.strip() for cell in _MARK.split(line, maxsplit=1)] for line in lines]
    after = [row[1] for row in sample(rows) if row[1:]]
    if share(after, is_number) > 0.5:
        return read_table(rows, options, is_table=False)
    if options.asks_for("2") or options.asks_for(EVERY_CELL):
        taken = [cell for row in rows for cell in row[options.asks_for("2") :]]
        return Listing([piece for cell in taken for piece in re.split("[,;]", cell) if piece])
    are_lists = share(after, lambda text: "," in text and all(map(is_word, text.split(",")))) > 0.5
    if are_lists and not options.asks_for("1"):
        raise WordListError(
            "lines such as {} have words on both sides. Choose with {} or {}.",
            lines[0],
            *(options.spell("column", side) for side in (1, 2)),
        )
    return _first_words([row[0] for row in rows], lines, options)


def read_spaced(lines: list[str], options: ReadOptions) -> Listing:
    """Lines of several things with only spaces between them."""
    if share(sample(lines), lambda line: any(map(is_number, line.split()))) > 0.5:
        is_title = len(lines[0].split()) > 2 and stands_out(lines[0], sample(lines[1:]))
        rows = [lines[:1]] * is_title + [*map(_between_numbers, lines[is_title:])]
        with suppress(NoWordColumnError):
            return read_table(rows, options, is_table=False)
        if len({len(line.split()) for line in sample(lines)[1:]}) == 1:
            return read_table([line.split() for line in lines], options, is_table=False)
    titles = [lines[0]] if lines[1:] and stands_out(lines[0], sample(lines[1:])) else []
    rows = [line.split() for line in lines[len(titles) :]]
    options.check_entries(sum(map(len, rows)) // cells.WIDEST_TABLE)
    if options.column is not None and not options.asks_for("1"):
        listing = read_table(rows, options, is_table=False)
    elif options.column is None and _are_all_words(rows):
        listing = Listing([word for row in rows for word in row])
    elif options.column or _are_definitions(rows):
        listing = _first_words([row[0] for row in rows], lines[len(titles) :], options)
    else:
        raise WordListError(
            "lines such as {} have spaces in them. Take each first word with {}, every word "
            "with {}, or only the lines of one word with {}.",
            " ".join(next((row for row in rows if row[1:]), rows[0])),
            *(options.spell("column", choice) for choice in (1, EVERY_CELL, WHOLE_LINES)),
        )
    listing.titles += titles
    return listing


def _between_numbers(line: str) -> list[str]:
    """So that "ice cream 7" has two cells, like "cat 12"."""
    tokens = line.split(" ") if "\xa0" in line or "\u202f" in line else line.split()
    if (len(tokens) == 2 and is_number(tokens[1])) or all(map(is_known_header, tokens)):
        return tokens
    return [
        cell
        for are_numbers, run in groupby(filter(None, tokens), is_number)
        for cell in (run if are_numbers else [" ".join(run)])
    ]


def _are_all_words(rows: list[list[str]]) -> bool:
    found = [word for row in sample(rows) for word in row]
    is_prose = len({*found}) < 0.8 * len(found) or share(found, is_word) < 0.9
    is_lone_row = len(rows) == 1 and not any(word[:1].isupper() for word in found[:1])
    return not is_prose and (is_lone_row or cells.are_one_list(found))


def _are_definitions(rows: list[list[str]]) -> bool:
    """Their first words are a list, as those of prose or of phrases are not."""
    firsts = [row[0] for row in sample(rows)]
    if share(firsts, is_word) < 0.8 or len({*firsts}) < 0.8 * len(firsts) or len(rows) < 2:
        return False
    later = [word for row in sample(rows) for word in row[1:]]
    are_capitals = share(firsts, str.isupper) > 0.9 > share(later, str.isupper)
    is_grid = share(later, is_word) > 0.9 and share(later, lambda word: len(word) <= 2) < 0.05
    return are_capitals or cells.are_labels(later) or (cells.are_one_list(firsts) and not is_grid)


def _first_words(firsts: list[str], lines: list[str], options: ReadOptions) -> Listing:
    if not (options.column is None or options.asks_for("1")):
        raise WordListError("it has no header, so no column {}.", options.column or "")
    note = Phrase("Read the word at the start of each line.")
    is_header = all(map(is_known_header, re.findall(r"\w+", lines[0]))) and lines[0] != firsts[0]
    if lines[1:] and (is_header or stands_out(lines[0], sample(lines[1:]))):
        return Listing(firsts[1:], titles=lines[:1], notes=[note])
    return Listing(firsts, notes=[note])
