"""Reading the bytes of a word list."""

import codecs
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from bot.core.errors import WordListError
from bot.core.phrases import quoted
from bot.core.words import is_plain_word, normalize

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_CONTROL_CHARACTER = re.compile("[\x00-\x08\x0e-\x19]")
_NOT_ASCII = bytes(range(128, 256))
_TRAILING_COUNT = re.compile(r"\s+\d+$")
_FORMS = "Give one word a line, a JSON array of words, or a file made by `wordladder graph`."


@dataclass(frozen=True, slots=True)
class WordFile:
    """`skipped` holds the entries that are not plain words, by reason."""

    words: set[str]
    skipped: dict[str, list[str]]
    guessed_encoding: bool = False


def parse_word_file(data: bytes) -> WordFile:
    """
    >>> parse_word_file(b"# pets\\nCat\\r\\ncat\\nK9\\ncat")
    WordFile(words={'cat'}, skipped={'has a digit': ['K9']}, guessed_encoding=False)
    """
    words = set()
    skipped = defaultdict(list)
    kept_less_skipped = 0
    text, guessed_encoding = _decode(data)
    for entry in _entries(text):
        if is_plain_word(word := normalize(entry)):
            words.add(word)
            kept_less_skipped += 1
        else:
            skipped[_fault(word)].append(entry)
            kept_less_skipped -= 1
    if kept_less_skipped < 0:
        # Most likely a form we do not know. The few words that fell out of it would mislead.
        reason, entries = max(skipped.items(), key=lambda item: len(item[1]))
        raise WordListError(
            f"most entries are not plain words: {quoted(entries[0])} {reason}. {_FORMS}"
        )
    if not words:
        raise WordListError("it holds no words.")
    return WordFile(words, dict(skipped), guessed_encoding)


def _decode(data: bytes) -> tuple[str, bool]:
    """The text, and whether its encoding is a guess."""
    marked = [name for mark, name in _BYTE_ORDER_MARKS.items() if data.startswith(mark)]
    for encoding in marked or ["utf-8", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if text.startswith("%PDF") or _CONTROL_CHARACTER.search(text):
            break
        # Western words are mostly ASCII. Cyrillic or Greek in a code page is not.
        if encoding == "cp1252" and len(data.translate(None, _NOT_ASCII)) < len(data) / 2:
            raise WordListError("its encoding is neither UTF-8 nor Western. Save it as UTF-8.")
        return text, encoding == "cp1252"
    raise WordListError("it is not a text file. Save it as plain text in UTF-8.")


def _entries(text: str) -> Iterator[str]:
    if text.lstrip().startswith(("{", "[")):
        yield from _json_entries(text)
        return
    is_graphbase = text.startswith("*") and "Stanford GraphBase" in text[:200]
    for line in map(str.strip, text.splitlines()):
        if is_graphbase:
            if line and not line.startswith("*"):
                yield line[:5]
        elif line and not line.startswith("#"):
            yield _TRAILING_COUNT.sub("", line) if line[-1].isdigit() else line


def _json_entries(text: str) -> list[str]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise WordListError(f"it starts like JSON but is not valid: {error}.") from None
    match document:
        case {"nodes": list(nodes)} if all(isinstance(node, dict) for node in nodes):
            document = [node.get("id") for node in nodes]
    if isinstance(document, list) and all(isinstance(entry, str) for entry in document):
        return document
    raise WordListError(f"its JSON is not a list of words. {_FORMS}")


def _fault(entry: str) -> str:
    if not entry:
        return "is empty"
    if any(char.isspace() for char in entry):
        return "has a space"
    if any(char.isdigit() for char in entry):
        return "has a digit"
    return "has punctuation"
