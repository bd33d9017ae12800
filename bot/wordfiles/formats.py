"""Unpacking a file, and choosing its reader by its content."""

import gzip
import re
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

Content = str | list[list[str]]  # A file's text, or the rows of its sheet.
_MARKUP = re.compile(r"(?is)\s*+(<!--.*?-->\s*+)?(<(\?xml|!doctype|html|svg|table|ul|ol)\b|{\\rtf)")


def read_word_list(
    data: bytes, name: str = "", options: ReadOptions | None = None, progress: Progress = None
) -> WordList:
    options = options or ReadOptions()
    content, report = open_file(data, options)
    return tally(entries_in(content, name, options, report), options, report, progress)


def open_file(data: bytes, options: ReadOptions) -> tuple[Content, Report]:
    options.check_size(len(data))
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(options.limits.size + 1)
        except (OSError, EOFError, zlib.error):
            raise UnreadableError(Fault.BAD_GZIP) from None
        options.check_size(len(data), Fault.UNPACKS_TOO_LARGE)
    report = Report(options.limits.letters)
    if data.startswith(b"PK\x03\x04"):
        return sheet_of_words(data, options, report), report
    return decoded(data, options.encoding, report), report


def entries_in(content: Content, name: str, options: ReadOptions, report: Report) -> Listing:
    """The file's `name` only settles doubtful cases, such as whether a first line is a header."""
    if not isinstance(content, str):
        return read_rows(content, options, report, is_csv=True, sep="\t")
    if _MARKUP.match(content):
        raise UnreadableError(Fault.MARKUP)
    if (document := parse(content, options, report)) is not None:
        return read_document(document, options, report)
    options.check_entries(content.count("\n"))
    is_csv = name.lower().removesuffix(".gz").endswith((".csv", ".tsv"))
    return read_dictionary(content, name, report) or read_text(content, options, report, is_csv)
