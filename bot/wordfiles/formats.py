"""Telling what a file is by its content, and handing it to the reader for that."""

import gzip
import re
import zlib
from io import BytesIO

from bot.errors import WordListError
from bot.wordfiles.dictionaries import read_dictionary
from bot.wordfiles.documents import looks_like_json, read_json
from bot.wordfiles.encodings import decode
from bot.wordfiles.listing import Listing
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.sheets import read_workbook
from bot.wordfiles.tally import Progress, WordList, tally
from bot.wordfiles.text import read_text

_GZIP, _ZIP = b"\x1f\x8b", b"PK\x03\x04"
_FOREIGN_BYTES = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0|....ftyp(hei|avif)": (
        "it is a picture, not a word list."
    ),
    rb"\s*%PDF-": "it is a PDF. Copy its words into a text file.",
    rb"\xd0\xcf\x11\xe0": "it is an old or locked Office file. Save it as .xlsx or plain text.",
    rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd|\x1f\x8b|.{257}ustar[\0 ]": (
        "it is an archive. Unpack it first."
    ),
    rb"\{\\rtf": "it is rich text. Save it as plain text.",
}
_MARKUP = re.compile(r"\s*(<!--.*?-->\s*)?<(\?xml|!doctype|html|svg|table|ul|ol)\b", re.I | re.S)
_CODE_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
_BLOCK_COMMENT = re.compile(r"^/\*[^*]{0,9999}(?:\*(?!/)[^*]{0,999}){0,99}\*/", re.MULTILINE)
_PADDING = re.compile("   +")
_BARE_ARRAY = re.compile(r"\s*+\[([^\]]*+)\]\s*")
_TABLE_NAME = re.compile(r"\.[ct]sv(\.gz)?$", re.IGNORECASE)


def read_word_list(
    data: bytes,
    name: str = "",
    options: ReadOptions | None = None,
    progress: Progress | None = None,
) -> WordList:
    """`name` only tips a doubtful case: a lone column in a .csv file has a header.

    >>> read_word_list(b"word;count\\r\\nCat;7\\r\\nK9;2\\r\\ncat;1").counts
    {'cat': 7.0}
    """
    options = options or ReadOptions()
    options.check_size(len(data))
    if data.startswith(_GZIP):
        data = _gunzip(data, options)
    for signature, problem in _FOREIGN_BYTES.items():
        if re.match(signature, data, re.DOTALL):
            raise WordListError(problem)
    if data.startswith(_ZIP):
        return tally(read_workbook(data, options), options, progress)
    text, notes = decode(data, options)
    listing = _read_decoded(text, name, options)
    listing.notes += notes
    return tally(listing, options, progress)


def _gunzip(data: bytes, options: ReadOptions) -> bytes:
    try:
        with gzip.GzipFile(fileobj=BytesIO(data)) as packed:
            data = packed.read(options.limits.size + 1)
    except (OSError, EOFError, zlib.error):
        raise WordListError("its gzip data is damaged or cut short.") from None
    options.check_size(len(data), unpacked=True)
    return data


def _read_decoded(text: str, name: str, options: ReadOptions) -> Listing:
    if "```" in text:
        text = _CODE_FENCE.sub("", text)
    if not text or text.isspace():
        raise WordListError("it is empty.")
    if _MARKUP.match(text):
        raise WordListError("it is a web page or XML. Download the raw list, or save it as text.")
    if looks_like_json(text):
        return read_json(text, options)
    options.check_entries(text.count("\n"))
    # Long runs of spaces, as in fixed-width columns, would make later patterns quadratic.
    text = _PADDING.sub("  ", _BLOCK_COMMENT.sub("", text) if "/*" in text else text)
    text = bracketed[1] if (bracketed := _BARE_ARRAY.fullmatch(text)) else text
    lines = text.split("\n")
    return read_dictionary(lines, name) or read_text(lines, options, bool(_TABLE_NAME.search(name)))
