"""Finding the words in what someone typed."""

import re
from typing import NamedTuple

from bot.engine.words import normalize
from bot.errors import QueryError, QueryFault

# What phones, Markdown and habit put around and between words.
_SEPARATORS = re.compile(r"[-–—=]{1,3}>|[\s>→➡⟶⇒;|\u200b\ufeff\ufe0f]+")
_WRAPPING = "\"'“”„‘’‚«»‹›`*_~()[]{}<.!?…-–—"


class Token(NamedTuple):
    word: str
    continues_list: bool  # As in "avoid:exits,edits", where edits is a word, not an option.
    is_label: bool  # A colon follows it.


def tokenize(text: str) -> list[Token]:
    pieces = re.findall(r"([,，、]?)([^\s,，、:=]+)([:=]?)", _SEPARATORS.sub(" ", text))
    return [
        Token(word, continues_list=bool(comma and not colon), is_label=bool(colon))
        for comma, piece, colon in pieces
        if any(map(str.isalnum, word := normalize(piece.strip(_WRAPPING))))
    ]


def split_words(text: str) -> list[str]:
    """
    >>> split_words("“Cold”, ||cord|| -> card.")
    ['cold', 'cord', 'card']
    """
    return [token.word for token in tokenize(text)]


def one_word(text: str, argument: str) -> str:
    words = split_words(text)
    if len(words) != 1:
        raise QueryError(QueryFault.SEVERAL_WORDS if words else QueryFault.NO_WORD, text, argument)
    return words[0]
