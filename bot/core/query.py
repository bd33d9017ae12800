"""A question for the solver, and the ways people type one."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from bot.core.errors import InputError
from bot.core.phrases import Phrase, Quote
from bot.core.words import normalize

# What phones, Markdown and habit put around and between words.
_SEPARATORS = re.compile(r"[-–—=]{1,3}>|[\s>→➡⟶⇒;|\u200b\ufeff\ufe0f]+")
_WRAPPING = "\"'“”„‘’‚«»‹›`*_~()[]{}<.!?…-–—"
_OPTIONS = {"everyday", "edits", "avoid", "via"}
_ANSWERS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


@dataclass(frozen=True, slots=True)
class Query:
    start: str
    end: str
    everyday: bool = False
    edits: bool = False
    avoid: tuple[str, ...] = ()
    via: str | None = None

    @property
    def stops(self) -> tuple[str, ...]:
        """The words that every answer must hold."""
        return (self.start, self.end) if self.via is None else (self.start, self.end, self.via)

    @property
    def options(self) -> str:
        """The options as `with_options` reads them."""
        parts = [
            self.everyday and "everyday",
            self.edits and "edits",
            self.avoid and f"avoid:{','.join(self.avoid)}",
            self.via and f"via:{self.via}",
        ]
        return " ".join(part for part in parts if isinstance(part, str))


class UsageError(InputError):
    """The arguments do not make a request."""

    def __init__(self, template: str, *texts: str) -> None:
        super().__init__(template, *texts)
        self._problem = Phrase(template, texts)

    def describe(self, quote: Quote) -> str:
        return self._problem.render(quote)


class _Token(NamedTuple):
    word: str
    continues_list: bool  # As in "avoid:exits,edits", where edits is a word and no option.


def _tokens(text: str) -> list[_Token]:
    pieces = re.findall(r"([,，、]?)([^\s,，、:=]+)([:=]?)", _SEPARATORS.sub(" ", text))
    return [
        _Token(word, continues_list=bool(comma and not colon))
        for comma, piece, colon in pieces
        if (word := normalize(piece.strip(_WRAPPING)))
    ]


def split_words(text: str) -> list[str]:
    """
    >>> split_words("“Cold”, ||cord|| -> card.")
    ['cold', 'cord', 'card']
    """
    return [token.word for token in _tokens(text)]


def one_word(text: str, name: str) -> str:
    match split_words(text):
        case [word]:
            return word
        case []:
            raise UsageError(f"I need a word for {name}.")
        case _:
            raise UsageError(f"I need just one word for {name}, not {{}}.", text)


def parse_query(text: str) -> Query:
    """Two words, then any options. The two come first, so they can be `edits` or `avoid` too.

    >>> parse_query("from COLD to Warm --edits avoid: cord, card").options
    'edits avoid:cord,card'
    """
    tokens = _tokens(text)
    match [token.word for token in tokens]:
        case ["from", start, "to", end, *_]:
            return _query(start, end, tokens[4:])
        case [start, "to", end, *_]:
            return _query(start, end, tokens[3:])
        case [start, end, *_] if end != "to":
            return _query(start, end, tokens[2:])
        case _:
            raise UsageError("I need two words.")


def with_options(start: str, end: str, options: str) -> Query:
    return _query(start, end, _tokens(options))


def _query(start: str, end: str, rest: list[_Token]) -> Query:
    options = _group_options(rest)
    via = options.get("via")
    if options.get("avoid") == []:
        raise UsageError("I need at least one word after avoid.")
    return Query(
        start,
        end,
        everyday=_is_on(options.get("everyday")),
        edits=_is_on(options.get("edits")),
        avoid=tuple(dict.fromkeys(options.get("avoid", ()))),
        via=None if via is None else one_word(" ".join(via), "via"),
    )


def _group_options(tokens: list[_Token]) -> dict[str, list[str]]:
    options: dict[str, list[str]] = {}
    name = ""
    for word, continues_list in tokens:
        takes_words = name in ("avoid", "via")
        must_be_word = takes_words and (not options[name] or (name == "avoid" and continues_list))
        if word in _OPTIONS and not must_be_word:
            name = word
            options.setdefault(name, [])
        elif takes_words or (name and word in _ANSWERS):
            options[name].append(word)
        else:
            raise UsageError("{} is not an option, and a ladder has only two ends.", word)
    return options


def _is_on(answers: list[str] | None) -> bool:
    return answers is not None and all(_ANSWERS[answer] for answer in answers)
