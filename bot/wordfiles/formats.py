"""Unpacking a file, and choosing its reader by its content."""

import gzip
import zlib
from io import BytesIO

from bot.wordfiles.decoding import decoded
from bot.wordfiles.dictionaries import read_dictionary
from bot.wordfiles.documents import parse, read_document
from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.report import Report
from bot.wordfiles.sheets import sheet_of_words
from bot.wordfiles.tally import Listing, Progress, WordList, tally
from bot.wordfiles.text import read_rows, read_text


def read_word_list(
    data: bytes, name: str = "", options: ReadOptions | None = None, progress: Progress = None
) -> WordList:
    """Reads a list in any format.

    `name` only settles doubtful cases. For example, a lone column in a .csv file has a header.
    """
    options = options or ReadOptions()
    options.check_size(len(data))
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(options.limits.size + 1)
        except (OSError, EOFError, zlib.error):
            raise UnreadableError(Fault.BAD_GZIP) from None
        options.check_size(len(data), Fault.UNPACKS_TOO_LARGE)
    report = Report(options.limits.letters)
    return tally(_listing(data, name, options, report), options, report, progress)


def _listing(data: bytes, name: str, options: ReadOptions, report: Report) -> Listing:
    if data.startswith(b"PK\x03\x04"):
        return read_rows(sheet_of_words(data, options, report), options, report, is_table=True)
    text = decoded(data, options, report)
    document = parse(text, options, report)
    if document is not None:
        return read_document(document, options, report)
    options.check_entries(text.count("\n"))
    is_table = name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
    return read_dictionary(text, name, report) or read_text(text, options, report, is_table)
