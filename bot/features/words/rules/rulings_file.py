"""Reading a file of rulings, however a spreadsheet or an editor has saved it."""

import csv
import gzip
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import product

from bot.engine.limits import MEGABYTE, UPLOAD
from bot.engine.words import is_plain_word, normalize
from bot.features.words.rules.errors import WordsError, WordsFault
from bot.features.words.rules.rulings import MOST_RULINGS, Rulings
from bot.wordfiles.cells import letters_of
from bot.wordfiles.decoding import decoded
from bot.wordfiles.errors import UnreadableError
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.report import Report
from bot.wordfiles.sheets import sheet_of_words
from bot.wordfiles.tables import HEADER_WITHIN

Row = Sequence[str]

# Far more than the most rulings need. Only this much of a long word list is looked at.
_LARGEST = MEGABYTE
# A longer row that has "word" and "ruling" in it is a line of a word list.
_MOST_COLUMNS = 20
_ROWS_SAMPLED = 50
_DELIMITERS = ",;\t|: "
_KINDS = ("allowed", "blocked")


def read_rulings(data: bytes, options: ReadOptions | None = None) -> Rulings | None:
    """Returns None if the file is not one of rulings.

    >>> read_rulings("Why;Word;Ruling\\r\\njazz;Zoot;allowed\\r\\n".encode("utf-16"))
    Rulings(allowed=frozenset({'zoot'}), blocked=frozenset())
    """
    try:
        data = _unpacked(data)
        text = _text_of(data[:_LARGEST], options or ReadOptions(limits=UPLOAD))
    except (UnreadableError, OSError, EOFError, zlib.error):
        return None  # The reader of word lists says what is wrong with it.
    for rows in _ways_to_split(text):
        if (entries := _entries(rows)) is not None:
            if len(data) > _LARGEST:
                raise WordsError(WordsFault.TOO_MANY_RULINGS)
            return _as_rulings(entries)
    return None


def _unpacked(data: bytes) -> bytes:
    is_packed = data.startswith(b"\x1f\x8b")
    return gzip.GzipFile(fileobj=BytesIO(data)).read(_LARGEST + 1) if is_packed else data


def _text_of(data: bytes, options: ReadOptions) -> str:
    report = Report(options.limits.letters)
    if not data.startswith(b"PK\x03\x04"):
        return decoded(data, options, report)
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(sheet_of_words(data, options, report))
    return text.getvalue()


def _ways_to_split(text: str) -> Iterator[list[Row]]:
    """A spreadsheet that expects another delimiter puts each whole line in quotes."""
    for form, delimiter in product([text, text.replace('"', "")], _DELIMITERS):
        with suppress(csv.Error):
            rows = csv.reader(
                StringIO(form), delimiter=delimiter, skipinitialspace=True, strict=True
            )
            yield [row for row in rows if "".join(row).strip()]


def _entries(rows: list[Row]) -> list[tuple[str, str]] | None:
    """Each row's word and ruling, or None if these rows are not rulings."""
    for at, row in enumerate(rows[:HEADER_WITHIN]):
        names = [letters_of(cell).removesuffix("s") for cell in row if len(row) <= _MOST_COLUMNS]
        if "word" in names and "ruling" in names:
            word, kind = names.index("word"), names.index("ruling")
            body = ([*each, *[""] * len(row)] for each in rows[at + 1 :] if each != row)
            entries = [(each[word], each[kind]) for each in body]
            # Further down a word list, a definition may happen to use both names.
            if at == 0 or len(row) == 2 or any(normalize(k) in _KINDS for _, k in entries):
                return entries
    return _entries_by_content(rows)


def _entries_by_content(rows: list[Row]) -> list[tuple[str, str]] | None:
    """Finds a column of rulings beside one of words, under any header or none."""
    width = len(rows[0]) if rows else 0
    for kind in range(width if 2 <= width <= _MOST_COLUMNS else 0):
        first = 0 if normalize(rows[0][kind]) in _KINDS else 1
        sample = [row for row in rows[first:_ROWS_SAMPLED] if len(row) == width]
        if 2 * sum(normalize(row[kind]) in _KINDS for row in sample) > len(sample):
            others = [column for column in range(width) if column != kind]
            word = max(others, key=lambda at: sum(is_plain_word(normalize(r[at])) for r in sample))
            body = ([*row, *[""] * width] for row in rows[first:])
            return [(row[word], row[kind]) for row in body]
    return None


def _as_rulings(entries: list[tuple[str, str]]) -> Rulings:
    words: dict[str, set[str]] = {kind: set() for kind in _KINDS}
    for entry in entries:
        word, kind = map(normalize, entry)
        if kind not in words or not is_plain_word(word) or len(word) > UPLOAD.letters:
            raise WordsError(WordsFault.BAD_RULING, ",".join(entry))
        words[kind].add(word)
    if both := words["allowed"] & words["blocked"]:
        raise WordsError(WordsFault.RULED_BOTH_WAYS, min(both))
    rulings = Rulings(frozenset(words["allowed"]), frozenset(words["blocked"]))
    if len(rulings) > MOST_RULINGS:
        raise WordsError(WordsFault.TOO_MANY_RULINGS)
    return rulings
