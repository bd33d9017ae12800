"""Reading a file of rulings, however a spreadsheet or an editor has saved it."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import product

from bot.engine.limits import MEGABYTE, UPLOAD
from bot.engine.words import is_plain_word, normalize
from bot.features.words.rules.errors import WordsError, WordsFault
from bot.features.words.rules.rulings import MOST_RULINGS, Rulings
from bot.wordfiles.cells import is_word, letters_of, unwrapped
from bot.wordfiles.cleaning import lines_in
from bot.wordfiles.delimiters import DELIMITERS, split_rows
from bot.wordfiles.formats import Content
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.report import Report
from bot.wordfiles.tables import HEADER_WITHIN, Row, Rows, is_known_header

# Far more than the most rulings need. Only this much of a long word list is looked at.
_LARGEST = MEGABYTE
# A longer row that has "word" and "ruling" in it is a line of a word list.
_MOST_COLUMNS = 20
_ROWS_SAMPLED = 50
# The bot names the file rulings.csv. A download or a copy may add to that name.
_OWN_NAME = re.compile(r"^rulings|rulings[\W\d_]*\.(csv|xlsx)", re.IGNORECASE)
_KINDS = {"allowed": "allowed", "allow": "allowed", "blocked": "blocked", "block": "blocked"}


def read_rulings(content: Content, name: str = "") -> Rulings | None:
    """Returns None if the file is not one of rulings. One that is named as rulings is never a list.

    >>> read_rulings("Why;Word;Ruling\\njazz;Zoot;allow\\n")
    Rulings(allowed=frozenset({'zoot'}), blocked=frozenset())
    """
    start = content[:_LARGEST]
    for table in _ways_to_split(start):
        if (entries := _entries([*filter(any, table)])) is not None:
            if len(content) > _LARGEST:
                raise WordsError(WordsFault.TOO_MANY_RULINGS)
            return _as_rulings(entries)
    if _OWN_NAME.search(name) and (rows := [*filter(any, next(_ways_to_split(start)))]):
        # The first row may be a header, so another shows the mistake better.
        wrong = next((row for row in rows[1:] if not any(map(_kind, row))), rows[0])
        raise WordsError(WordsFault.BAD_RULING, ",".join(wrong))
    return None


def _ways_to_split(content: Content) -> Iterator[Rows]:
    """A spreadsheet that expects another delimiter puts each whole line in one cell."""
    if not isinstance(content, str):
        yield content
        content = "\n".join(" ".join(row) for row in content)
    lines, named = lines_in(content, Report(UPLOAD.letters))
    head = "".join(lines[:_ROWS_SAMPLED])
    delimiters = [each for each in named or DELIMITERS + ": " if each in head] or [","]
    for form, delimiter in product([lines, [line.replace('"', "") for line in lines]], delimiters):
        yield split_rows(form, delimiter, ReadOptions())


def _entries(rows: list[Row]) -> list[tuple[str, str]] | None:
    """Each row's word and ruling, or None if these rows are not rulings."""
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        names = [letters_of(cell).removesuffix("s") for cell in row]
        if "word" in names and "ruling" in names and sum(map(bool, row)) <= _MOST_COLUMNS:
            columns = names.index("word"), names.index("ruling")
            entries = _pairs([each for each in rows[at + 1 :] if each != row], *columns)
            # Further down a word list, a definition may happen to use both names.
            is_header = at == 0 or sum(map(bool, row)) == 2 or names[:2] == ["word", "ruling"]
            if is_header or any(_kind(k) for _, k in entries):
                # Sorting a table can put rows above its header.
                return _pairs([*filter(_has_ruling, rows[:at])], *columns) + entries
        elif at == 0 and names == ["ruling"] and rows[1:] and all(_kind(r[0]) for r in rows[1:]):
            return [("", each[0]) for each in rows[1:]]  # The column of words was deleted.
    return _entries_by_content(rows)


def _entries_by_content(rows: list[Row]) -> list[tuple[str, str]] | None:
    """Finds a column of rulings beside one of words, under any header or none."""
    top = next((at for at, row in enumerate(rows[:HEADER_WITHIN]) if sum(map(bool, row)) > 1), 0)
    width = len(rows[top]) if rows else 0
    for kind in range(width if 2 <= width <= _MOST_COLUMNS else 0):
        start = top if _kind(rows[top][kind]) else top + 1
        some = rows[start : start + _ROWS_SAMPLED]
        ruled = [row for row in some if len(row) == width and _kind(row[kind])]
        # A lone "allow" or "block" is likelier to be one of a list's words.
        is_meant = len(ruled) > 1 or any(normalize(row[kind]) in _KINDS.values() for row in ruled)
        if is_meant and 2 * len(ruled) > len(some):
            others = [column for column in range(width) if column != kind]
            word = max(others, key=lambda at: sum(is_word(row[at]) for row in ruled))
            mistyped = [row for row in rows[:start] if not _is_heading(row)]
            return _pairs([*mistyped, *rows[start:]], word, kind)
    return None


def _is_heading(row: Row) -> bool:
    """Whether a row is a header that names a column, or a title of several words."""
    if _has_ruling(row):
        return False
    cells = [*filter(None, row)]
    is_title = len(cells) == 1 and " " in cells[0]
    return is_title or any(is_known_header(cell) or "ruling" in cell.lower() for cell in cells)


def _has_ruling(row: Row) -> bool:
    """Whether a row has a ruling, even one that is misspelled or shares a cell with its word."""
    cells = [*row, *re.findall(r"^\w+\W+(\w+)$", row[0])]
    return any(get_close_matches(cell.lower(), _KINDS, cutoff=0.75) for cell in cells)


def _pairs(rows: Rows, word: int, kind: int) -> list[tuple[str, str]]:
    """Returns two cells of each row. One that the row is too short for is empty."""
    return [("".join(row[word : word + 1]), "".join(row[kind : kind + 1])) for row in rows]


def _kind(cell: str) -> str | None:
    return _KINDS.get(normalize(unicodedata.normalize("NFKC", unwrapped(cell)).rstrip(".")))


def _as_rulings(entries: list[tuple[str, str]]) -> Rulings:
    words: dict[str, set[str]] = {kind: set() for kind in _KINDS.values()}
    for entry in entries:
        word, kind = normalize(unwrapped(entry[0])), _kind(entry[1])
        if not kind or not is_plain_word(word) or len(word) > UPLOAD.letters:
            raise WordsError(WordsFault.BAD_RULING, ",".join(entry))
        words[kind].add(word)
    if both := words["allowed"] & words["blocked"]:
        raise WordsError(WordsFault.RULED_BOTH_WAYS, min(both))
    rulings = Rulings(frozenset(words["allowed"]), frozenset(words["blocked"]))
    if len(rulings) > MOST_RULINGS:
        raise WordsError(WordsFault.TOO_MANY_RULINGS)
    return rulings
