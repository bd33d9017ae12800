"""The English words, with SCOWL's own levels."""

import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from wordlists.curation import NOT_EVERYDAY_LEVEL

ACCEPTED_LEVEL = 80
EVERYDAY_SPELLINGS = {"english", "american"}


def scowl_levels(scowl: Path) -> dict[str, int]:
    levels: dict[str, int] = {}
    for word, level in _entries(scowl):
        levels[word] = min(level, levels.get(word, level))
    return levels


def _entries(scowl: Path) -> Iterator[tuple[str, int]]:
    for path in scowl.glob("*-words.*"):
        spelling, number = path.name.split("-words.")
        level = int(number)
        if level > ACCEPTED_LEVEL:
            continue
        if spelling not in EVERYDAY_SPELLINGS:
            level = max(level, NOT_EVERYDAY_LEVEL)
        for entry in path.read_text(encoding="utf-8").split():
            word = _fold_accents(entry)
            if re.fullmatch("[a-z]+", word):
                yield word, level


def _fold_accents(word: str) -> str:
    decomposed = unicodedata.normalize("NFD", word)
    return "".join(char for char in decomposed if not unicodedata.combining(char))
