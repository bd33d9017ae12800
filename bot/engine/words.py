"""What a word is, and how two neighbors differ."""

import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from itertools import starmap
from operator import eq, ne

ARROW = " → "
MASK = "•"  # It stands for each letter of a word that is not to be shown.
LONGEST_QUOTE = 40
ENGLISH, TURKISH = "en", "tr"
_WORD = re.compile(r"[^\W\d_]+")

_LATIN_NAME = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?([A-Z]{1,2})(?: WITH .*)?")


def normalize(text: str) -> str:
    """The one spelling under which a word is stored and looked up.

    >>> normalize(" STRAßE ")
    'straße'
    """
    if text.isascii():
        return text.strip().lower()
    # casefold() would turn ß into two letters, as lower() does to İ.
    return unicodedata.normalize("NFC", text.strip().replace("İ", "i").lower())


def unaccented(text: str) -> str:
    """Returns the text in lower case, with no accents, ligatures or styled letters.

    >>> unaccented("1º Août, Łódź, Füße, 𝐂œur")
    '1o aout, lodz, fusse, coeur'
    """
    return text.lower() if text.isascii() else "".join(map(_base_letters, text.lower()))


@lru_cache(maxsize=1024)
def _base_letters(letter: str) -> str:
    # Unicode does not take ø, ł or œ apart, but their names say what they are made of.
    if named := _LATIN_NAME.fullmatch(unicodedata.name(letter, "")):
        return named[1].lower()
    parts = unicodedata.normalize("NFKD", letter.casefold()).lower()
    return "".join(part for part in parts if not unicodedata.combining(part))


def is_plain_word(text: str) -> bool:
    """Whether the text is all letters, counting the vowel signs and accents attached to them."""
    return text.isalpha() or (
        text[:1].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in text)
    )


def capitals(word: str, language: str = ENGLISH) -> str:
    """Upper-cases a word, except for letters that lower-casing would not restore.

    >>> capitals("straße"), capitals("kız"), capitals("οδος")
    ('STRAßE', 'KıZ', 'ΟΔΟΣ')
    >>> capitals("ilık", TURKISH)
    'İLIK'
    """
    if language == TURKISH:
        return word.replace("i", "İ").upper()
    if word.isascii():
        return word.upper()
    return "".join(c.upper() if c.upper().lower() == c or c == "ς" else c for c in word)


def clip(text: str, longest: int = LONGEST_QUOTE) -> str:
    """Someone's text, cut to one short printable line."""
    clipped = text if len(text) <= longest else text[: longest - 1] + "…"
    return "".join(char if char.isprintable() else "\ufffd" for char in clipped)


def mentions(text: str, words: Container[str]) -> bool:
    return any(word in words for word in _WORD.findall(text.lower()))


def masked(text: str, blocked: Container[str], mask: str = "*") -> str:
    """
    >>> masked("Darn's darned", {"darn"})
    "****'s darned"
    """
    return _WORD.sub(lambda m: mask * len(m[0]) if m[0].lower() in blocked else m[0], text)


def differences(first: str, second: str) -> int:
    """In how many places two words of one length differ."""
    return sum(starmap(ne, zip(first, second, strict=True)))


def with_a_letter_dropped(word: str) -> set[str]:
    return {word[:place] + word[place + 1 :] for place in range(len(word))}


def split_at_change(before: str, after: str) -> tuple[str, str, str]:
    """Splits `after` around the letter that the step changed or added, or '' if it dropped one.

    >>> split_at_change("cold", "cord")
    ('co', 'r', 'd')
    >>> split_at_change("cold", "cod")
    ('co', '', 'd')
    """
    position = [*map(eq, before, after), False].index(False)
    rest = position if len(after) < len(before) else position + 1
    return after[:position], after[position:rest], after[rest:]
