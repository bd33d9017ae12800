"""Decoding a file's bytes as text, and refusing formats that are not text."""

import codecs
import re
from contextlib import suppress

import chardet

from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.report import Note, Report

_SIGNATURES = {
    Fault.PICTURE: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0"
    rb"|....ftyp(hei|avif)",
    Fault.PDF: rb"\s*%PDF-",
    Fault.OLD_OFFICE: rb"\xd0\xcf\x11\xe0",
    Fault.ARCHIVE: rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\(\xb5/\xfd|\x1f\x8b|.{257}ustar[\0 ]",
    Fault.RICH_TEXT: rb"\{\\rtf",
}
# With rarer code pages to choose from, chardet mistakes short Western lists for them.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"),
    *("cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "iso8859-2", "koi8-r"),
    *("mac-roman", "cp949", "gb18030", "cp932", "big5", "euc-jp"),
)


def decoded(data: bytes, options: ReadOptions, report: Report) -> str:
    for fault, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            raise UnreadableError(fault)
    text = _decode(data, options.encoding, report)
    if re.search("[\x00-\x08\x0e-\x19]", text):
        raise UnreadableError(Fault.NOT_TEXT)
    text = _tidied(_without_mojibake(text, report))
    if re.match(r"(?is)\s*+(<!--.*?-->\s*+)?<(\?xml|!doctype|html|svg|table|ul|ol)\b", text):
        raise UnreadableError(Fault.MARKUP)
    return text


def _decode(data: bytes, encoding: str | None, report: Report) -> str:
    if not encoding or data.startswith((codecs.BOM_UTF8, codecs.BOM_LE, codecs.BOM_BE)):
        guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
        encoding = guess["encoding"] or "utf-8"
        if not (encoding.lower().startswith("utf") or data.isascii()):
            report.notes[Note.GUESSED_ENCODING] = encoding
    try:
        return data.decode(encoding, "replace").rstrip("\0")  # A damaged entry is counted later.
    except (LookupError, ValueError):
        raise UnreadableError(Fault.UNKNOWN_ENCODING, encoding) from None


def _without_mojibake(text: str, report: Report) -> str:
    """Repairs UTF-8 that was once read as Windows-1252, such as "cafÃ©"."""
    with suppress(UnicodeError):
        if not text.isascii():
            text = text.encode("cp1252").decode()
            report.notes[Note.MENDED_ACCENTS] = ""
    return text


def _tidied(text: str) -> str:
    text = re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", text)
    text = re.sub("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]", "", text)  # These are invisible.
    text = re.sub(r"\xa0(?!(?<=\d.)\d{3})", " ", text)  # A hard space may only group digits.
    if "```" in text:  # A Markdown code fence.
        text = re.sub(r"(?m)^[ \t]*+```\w*+[ \t]*+$", "", text)
    return text
