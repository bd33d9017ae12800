"""From bytes to text, with line ends made `\\n`.

Detection libraries are tuned on prose, and take a Spanish word list for a Central European one,
which turns ñ into ń. So a legacy file is read as Windows-1252, unless its letters say otherwise.
"""

import codecs
import re
from collections import Counter
from contextlib import suppress

from bot.errors import WordListError
from bot.wordfiles.options import ReadOptions
from bot.wordfiles.phrases import Phrase

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_WESTERN = ["áéíñóúü", "àâæçéèêëîïôœùûüÿ", "äöüßé", "áâãàçéêíóôõúü", "àèéìíòóùú", "åäöéüæø"]
_WESTERN += ["áðéíóúýþæöø", "àçèéíïòóúü", "äöõüšž"]
_POLISH, _CZECH, _SLOVAK = "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž"
_CENTRAL = [_POLISH, _CZECH, _SLOVAK, "áéíóöőúüű", "ăâîşţ", "čćđšž"]
_OTHER_ALPHABETS = {
    "cp1250": _CENTRAL,
    "iso8859-2": _CENTRAL,
    "cp1254": ["çğıöşüâîû"],
    "cp1257": ["ąčęėįšųūž", "āčēģīķļņšūž"],
    "mac-roman": _WESTERN,
    "cp850": _WESTERN,
}
_GOOD_FIT = 0.98
_ASCII = bytes(range(128))
_INSIDE_A_WORD = re.compile(rb"(?<=[A-Za-z\x80-\xff])[\x80-\xff](?=[A-Za-z\x80-\xff])")
_PUNCTUATION = b"\x92\x97\xa0\xad"  # Apostrophe, long dash, hard space and soft hyphen.
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_LINE_END = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]")
_SAMPLE = 2**20


def decode(data: bytes, options: ReadOptions) -> tuple[str, list[Phrase]]:
    """The text, and notes on any guess."""
    marked = next((name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)
    if encoding := marked or options.encoding or _unmarked_utf16(data):
        text, notes = _decode_as(data, encoding, options), list[Phrase]()
    else:
        text, notes = _guess(data, options)
    text = text.rstrip("\0")
    if _CONTROL.search(text):
        raise WordListError("it is not a text file.")
    return _INVISIBLE.sub("", _LINE_END.sub("\n", text)), notes


def _decode_as(data: bytes, encoding: str, options: ReadOptions) -> str:
    try:
        return data.decode(encoding)
    except UnicodeError:
        raise WordListError("it is damaged, or is not {} text.", encoding) from None
    except (LookupError, ValueError):
        example = options.spell("encoding", "cp1251")
        raise WordListError("{} is not an encoding. One is {}.", encoding, example) from None


def _unmarked_utf16(data: bytes) -> str | None:
    """Every other byte of its Latin letters and line ends is zero, which no other text has."""
    even, odd = data[:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if len(data) % 2 or max(even, odd) <= 10 * min(even, odd) or data.endswith(b"\n\0\0"):
        return None
    encoding = "utf-16-le" if odd > even else "utf-16-be"
    head = data[:_SAMPLE].decode(encoding, "replace")
    return encoding if max(even, odd) > len(head) / 2 or "\n" in head or "\r" in head else None


def _guess(data: bytes, options: ReadOptions) -> tuple[str, list[Phrase]]:
    text = data.decode("utf-8", "replace")
    if data.isascii():
        return text, []
    damaged = text.count("\ufffd") - data.count("\ufffd".encode())
    if not damaged:
        with suppress(UnicodeError):  # Only UTF-8 once misread as Windows-1252 survives this.
            return text.encode("cp1252").decode(), [Phrase("Mended accents such as Ã±.")]
        return text, []
    if len(text) - len(text.encode("ascii", "ignore")) >= 2 * damaged:
        return text, []  # UTF-8 with a few bad bytes, whose entries are skipped and counted.
    text = data.decode("cp1252", "replace")
    if not _CONTROL.search(text):
        _refuse_unless_western(data[:: 1 + len(data) // _SAMPLE], data[:_SAMPLE], options)
    note = "Not UTF-8, so read as Windows-1252. If its accents look wrong, give another, as in {}."
    return text, [Phrase(note, (options.spell("encoding", "cp1250"),))]


def _refuse_unless_western(spread: bytes, head: bytes, options: ReadOptions) -> None:
    high = spread.translate(None, _ASCII)
    if len(high) > 2 * len(re.findall(rb"[A-Za-z]", spread)):
        guesses = [options.spell("encoding", name) for name in ("cp1251", "cp1253")]
        raise WordListError(
            "its encoding is neither UTF-8 nor Western. Save it as UTF-8, or name the encoding: "
            "{} is Cyrillic and {} is Greek.",
            *guesses,
        )
    letters = b"".join(_INSIDE_A_WORD.findall(head)).translate(None, _PUNCTUATION)
    western = _fit(letters, "cp1252", _WESTERN)
    fits = {name: _fit(letters, name, alphabets) for name, alphabets in _OTHER_ALPHABETS.items()}
    best = max(fits, key=fits.__getitem__)
    # A handful of accents from several Western languages can fit another alphabet by chance.
    is_telling = len(letters) >= 20 or not letters.decode("cp1252", "replace").isalpha()
    if western < _GOOD_FIT <= fits[best] and is_telling:
        raise WordListError(
            "it is not UTF-8, and its letters do not look like Windows-1252. "
            "Save it as UTF-8, or name the encoding: probably {}.",
            options.spell("encoding", best),
        )


def _fit(letters: bytes, encoding: str, alphabets: list[str]) -> float:
    """The largest share of the letters that one alphabet has."""
    found = Counter(letters.decode(encoding, "replace").replace("İ", "ı").lower())
    held = max(sum(found[letter] for letter in alphabet) for alphabet in alphabets)
    return held / len(letters) if letters else 1
