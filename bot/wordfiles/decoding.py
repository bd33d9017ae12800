"""Decoding a file's bytes as text."""

import re
from itertools import islice

import chardet

from bot.wordfiles.errors import Fault, UnreadableError
from bot.wordfiles.report import Note, Report

# With rarer code pages to choose from, chardet mistakes short Western lists for them.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250"),
    *("cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "iso8859-2", "koi8-r"),
    *("mac-roman", "cp949", "gb18030", "cp932", "big5", "euc-jp"),
)
# A word with a byte beyond ASCII. The bytes from "@" up may be part of an East Asian letter.
_ACCENTED = re.compile(rb"(?:(?<![@-\xff])[@-\x7f]{1,40}+)?[\x80-\xff][@-\xff]{0,40}")


def decoded(data: bytes, encoding: str | None, report: Report) -> str:
    if not encoding:
        guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
        if not (encoding := guess["encoding"]):
            raise UnreadableError(Fault.NOT_TEXT)
        if not (encoding.lower().startswith("utf") or data.isascii()):
            report.notes[Note.GUESSED_ENCODING] = encoding
            report.accented = _accented_words(data)
    try:
        return _tidied(data.decode(encoding, "replace"))  # A damaged entry is counted later.
    except (LookupError, ValueError):
        raise UnreadableError(Fault.UNKNOWN_ENCODING, encoding) from None


def _accented_words(data: bytes) -> list[bytes]:
    """Picks a few words by which a person can check the encoding, each accent among them."""
    words = [found[0] for found in islice(_ACCENTED.finditer(data), 10_000)]
    firsts = {byte: word for word in reversed(words) for byte in word if byte > 0x7F}
    return [*dict.fromkeys([*sorted(firsts.values(), key=words.index), *words])][:6]


def _tidied(text: str) -> str:
    text = re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", text)
    text = re.sub("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a\0]", "", text)  # These are invisible.
    text = re.sub(r"\xa0(?!(?<=\d.)\d{3})", " ", text)  # A hard space may only group digits.
    if "```" in text:  # A Markdown code fence.
        text = re.sub(r"(?m)^[ \t]*+```\w*+[ \t]*+$", "", text)
    return text
