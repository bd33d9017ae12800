"""What English words mean. Each length is read from disk when first needed."""

from functools import cache
from importlib.resources import files

from bot.engine.words import ENGLISH

LENGTHS = range(3, 7)


def meaning_of(word: str, language: str) -> str | None:
    """Returns one short line of plain text, if the word has a meaning that is fit to show.

    >>> meaning_of("wolds", "en")
    'plural of wold: a tract of open rolling country (especially upland)'
    """
    if language != ENGLISH or len(word) not in LENGTHS or not word.isalpha():
        return None
    lines = _lines(len(word))
    key = f"\n{word}\t"
    if (found := lines.find(key)) < 0:
        return None
    start = found + len(key)
    return lines[start : lines.index("\n", start)]


@cache
def _lines(length: int) -> str:
    """Caches a file as plain text, which takes far less memory than a dict would."""
    return (files("wordlists") / ENGLISH / "meanings" / f"{length:02}.txt").read_text("ascii")
