"""Unpacking a file, and choosing its reader by its content."""

import gzip
import zlib
from io import BytesIO

from bot.wordfiles.decoding import decoded
from bot.wordfiles.documents import parse, read_document
from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.report import Report
from bot.wordfiles.sheets import sheet_of_words
from bot.wordfiles.tally import Progress, WordList, tally
from bot.wordfiles.text import read_dictionary, read_rows, read_text


def read_word_list(
    data: bytes, name: str = "", options: ReadOptions | None = None, progress: Progress = None
) -> WordList:
    """`name` only tips a doubtful case: a lone column in a .csv file has a header."""
    options = options or ReadOptions()
    options.check_size(len(data))
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(options.limits.size + 1)
        except (OSError, EOFError, zlib.error):
            raise UnreadableError(Fault.BAD_GZIP) from None
        options.check_size(len(data), Fault.UNPACKS_TOO_LARGE)
    report = Report(options.limits.letters)
    if data.startswith(b"PK\x03\x04"):
        listing = read_rows(sheet_of_words(data, options, report), options, report, is_table=True)
    elif (document := parse(text := decoded(data, options, report), options, report)) is not None:
        listing = read_document(document, options, report)
    else:
        options.check_entries(text.count("\n"))
        is_table = name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
        listing = read_dictionary(text, name, report) or read_text(text, options, report, is_table)
    return tally(listing, options, report, progress)
