"""Finding the words in what someone typed. Every front end reads words through `tokenize`."""

import re
import unicodedata
from collections.abc import Set
from itertools import product
from typing import NamedTuple, Protocol

from bot.engine.lexicon import Lexicon
from bot.engine.words import TURKISH, normalize, unaccented
from bot.errors import QueryError, QueryFault

_LINK = re.compile(r"\[([^\[\]]*)\]\(<?https?://[^\s()]*\)")
_SPOILER = re.compile(r"\|\|([^|]+)\|\|")
_CUSTOM_EMOJI = re.compile(r"<a?:\w+:\d+>")
_EMPHASIS = re.compile(r"[*_~`\\]")
# These draw nothing, though Unicode classes them as letters or accents.
_BLANKS = re.compile("[\u034f\u115f\u1160\u3164\uffa0\u20e3\ufe00-\ufe0f]")
_STYLED_FORMS = ("<wide>", "<narrow>", "<font>", "<circle>")
_SEPARATORS = re.compile(r"[-–—=]{1,3}>|[\s>→⟶⇒;|]+")
_OPTIONS = re.compile(r"\b(EDITS|AVOID|VIA)\b")
_UMLAUTS = {"ae": "ä", "oe": "ö", "ue": "ü"}
_PAIR = re.compile(f"({'|'.join(_UMLAUTS)})")
_LIKELY_UMLAUT = re.compile("ae|oe|(?<![aäeq])ue")  # Not as in Bauer, Feuer and Quelle.
_MOST_PAIRS = 4  # Each one doubles the spellings to try.


class Token(NamedTuple):
    word: str
    continues_list: bool  # As in "avoid:exits,edits", where edits is a word, not an option.
    is_label: bool  # A colon follows it.


class HasAlphabet(Protocol):
    @property
    def alphabet(self) -> Set[str]: ...


def plain_text(text: str) -> str:
    """Returns text as it reads, with no Markdown, invisible characters or emoji.

    >>> plain_text("co**r**d🔥[ｃａ\\u200bｒｄ](<https://example.com>)")
    'cord card'
    """
    text = _SPOILER.sub(r"\1", _LINK.sub(r"\1", text).replace("||||", "|| ||"))
    text = _EMPHASIS.sub("", _CUSTOM_EMOJI.sub(" ", text))
    return text if text.isascii() else "".join(map(_plain_character, _BLANKS.sub("", text)))


def cased_for(language: str, text: str) -> str:
    """In Turkish the lower case of I is ı, which nothing can tell once it has become i."""
    if language != TURKISH:
        return text
    return _OPTIONS.sub(lambda option: option[0].lower(), text).replace("I", "ı")


def tokenize(text: str) -> list[Token]:
    pieces = re.findall(r"([,、،]?)([^\s,、،:=]+)([:=]?)", _SEPARATORS.sub(" ", plain_text(text)))
    return [
        Token(word, continues_list=bool(comma and not colon), is_label=bool(colon))
        for comma, piece, colon in pieces
        if any(map(str.isalnum, word := normalize(_without_punctuation_around(piece))))
    ]


def split_words(text: str) -> list[str]:
    """
    >>> split_words("“Cold”, ||cord|| -> ¡card!")
    ['cold', 'cord', 'card']
    """
    return [token.word for token in tokenize(text)]


def one_word(text: str, argument: str) -> str:
    words = split_words(text)
    if len(words) != 1:
        raise QueryError(QueryFault.SEVERAL_WORDS if words else QueryFault.NO_WORD, text, argument)
    return words[0]


def bare(text: str) -> str:
    """Cleans an argument that is not a word, such as a number.

    >>> bare("||**9:00**||!")
    '9:00'
    """
    return _without_punctuation_around(plain_text(text).strip())


def _without_punctuation_around(text: str) -> str:
    return text.strip("".join(c for c in {*text} if unicodedata.category(c)[0] in "PS"))


def spelled_for(words: HasAlphabet, word: str, length: int | None = None) -> str:
    """Returns a typed word as the list would have it, in that `length` if one is needed.

    >>> german = Lexicon.of(["löwe", "poet", "pöt"])
    >>> [spelled_for(german, word) for word in ["loewe", "poet"]], spelled_for(german, "poet", 3)
    (['löwe', 'poet'], 'pöt')
    """
    word = in_letters_of(words, word)
    if not (isinstance(words, Lexicon) and _PAIR.search(word)):
        return word
    for each in umlaut_spellings(word):
        if length in (None, len(each)) and (each in words or each in words.blocked):
            return each
    # It is no word. If only its umlauts make it too long, then its length is not the mistake.
    lengths = [length] if length else words.lengths
    likely = _LIKELY_UMLAUT.sub(lambda pair: _UMLAUTS[pair[0]], word)
    fits = len(word) not in lengths and len(likely) in lengths
    return likely if fits and {*likely} - {*word} <= words.alphabet else word


def may_be_respelled(text: str) -> bool:
    """Whether `spelled_for` could change any of it, for some list."""
    return not text.isascii() or _PAIR.search(text) is not None


def umlaut_spellings(word: str) -> list[str]:
    """The word, and then what it may stand for on a keyboard with no umlauts.

    >>> umlaut_spellings("aeuel")
    ['aeuel', 'aeül', 'äuel', 'äül']
    """
    pieces = _PAIR.split(word, maxsplit=_MOST_PAIRS)
    choices = [(each, _UMLAUTS[each]) if each in _UMLAUTS else (each,) for each in pieces]
    return [*map("".join, product(*choices))]


def in_letters_of(words: HasAlphabet, word: str) -> str:
    """Folds each letter that the list lacks into the plainer ones that it has, as é into e."""
    if word.isascii():
        return word
    alphabet = words.alphabet
    plainer = {letter: unaccented(letter) for letter in word if letter not in alphabet}
    folds = {letter: plain for letter, plain in plainer.items() if {*plain} <= alphabet}
    return "".join(folds.get(letter, letter) for letter in word)


def _plain_character(character: str) -> str:
    if unicodedata.decomposition(character).startswith(_STYLED_FORMS):
        return unicodedata.normalize("NFKC", character)
    match unicodedata.category(character):
        case "Cf":
            return ""
        case "So" | "Sk" | "Cn":  # An emoji that is newer than Python counts as unassigned.
            return " "
    return character
