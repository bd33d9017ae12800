"""Rulings as a file, which the bot hands out and can load again."""

import csv
import re

from bot.engine.limits import UPLOAD
from bot.engine.words import is_plain_word, normalize
from bot.features.words.rules.errors import WordsError, WordsFault
from bot.features.words.rules.rulings import MOST_RULINGS, Rulings

# A spreadsheet may save the header with a byte order mark, quotes or another delimiter.
_HEADER = re.compile(rb'(?i)(?:\xef\xbb\xbf)?"?word"?([,;\t])"?ruling"?[\r\n]')
_LONGEST_ROW = 4 * UPLOAD.letters + 20


def rulings_as_file(rulings: Rulings) -> str:
    kinds = {"allowed": rulings.allowed, "blocked": rulings.blocked}
    rows = [f"{word},{kind}\n" for kind, words in kinds.items() for word in sorted(words)]
    return "".join(["word,ruling\n", *rows])


def read_rulings(data: bytes) -> Rulings | None:
    """Returns None if the file is not one of rulings.

    >>> read_rulings(b"Word;Ruling\\r\\nZoot;allowed\\r\\n")
    Rulings(allowed=frozenset({'zoot'}), blocked=frozenset())
    """
    if not (header := _HEADER.match(data)):
        return None
    if len(data) > MOST_RULINGS * _LONGEST_ROW:
        raise WordsError(WordsFault.TOO_MANY_RULINGS)
    is_allowed: dict[str, bool] = {}
    for line in data.decode("utf-8", "replace").splitlines()[1:]:
        [cells] = csv.reader([line[:_LONGEST_ROW]], delimiter=header[1].decode())
        match [normalize(cell) for cell in cells if cell.strip()]:
            case [word, "allowed" | "blocked" as kind] if _is_word(word):
                is_allowed[word] = kind == "allowed"
            case [_first, *_rest]:
                raise WordsError(WordsFault.BAD_RULING, line)
    allowed = frozenset(word for word in is_allowed if is_allowed[word])
    return Rulings(allowed, frozenset(is_allowed) - allowed)


def _is_word(text: str) -> bool:
    return is_plain_word(text) and len(text) <= UPLOAD.letters
