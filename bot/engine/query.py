"""A question for the solver, and the ways people type one."""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine.tokens import Token, one_word, split_words, tokenize
from bot.errors import QueryError, QueryFault

_SWITCHES = {"everyday", "edits"}
_OPTIONS = {*_SWITCHES, "avoid", "via"}
_ANSWERS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


class Query(NamedTuple):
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
    def words(self) -> tuple[str, ...]:
        return (*self.stops, *self.avoid)

    def respelled(self, spell: Callable[[str], str]) -> "Query":
        return self._replace(
            start=spell(self.start),
            end=spell(self.end),
            avoid=tuple(dict.fromkeys(map(spell, self.avoid))),
            via=self.via and spell(self.via),
        )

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


def parse_query(text: str) -> Query:
    """Parses two words, then any options. The words come first, so one may be `edits` or `avoid`.

    >>> parse_query("from COLD to Warm --edits avoid: cord, card").options
    'edits avoid:cord,card'
    """
    tokens = [t for t in tokenize(text) if not (t.is_label and t.word in ("start", "end"))]
    while len(tokens) > 2 and (tokens[2].word not in _OPTIONS or tokens[1].word == "to"):
        first, second, *rest = tokens
        if second.word == "to" or (second.word in ("into", "and") and first.word != "from"):
            tokens = [first, *rest]
        elif first.word == "from":
            tokens = [second, *rest]
        elif first.word in _SWITCHES:
            tokens = [second, *rest, first]
        elif first.is_label:
            raise QueryError(QueryFault.OPTIONS_FIRST)
        else:
            break
    if len(tokens) < 2 or tokens[1].word == "to":
        raise QueryError(QueryFault.NEEDS_TWO_WORDS)
    return _query(tokens[0].word, tokens[1].word, tokens[2:])


def query_from(
    start: str, end: str, everyday: bool, edits: bool, avoid: str, via: str | None
) -> Query:
    """Builds a query from text that was typed into separate fields."""
    return Query(
        one_word(start, "start"),
        one_word(end, "end"),
        everyday,
        edits,
        tuple(dict.fromkeys(split_words(avoid))) if avoid else (),
        None if via is None else one_word(via, "via"),
    )


def with_options(start: str, end: str, options: str) -> Query:
    return _query(start, end, tokenize(options))


def _query(start: str, end: str, rest: list[Token]) -> Query:
    options = _group_options(rest)
    via = options.get("via")
    if options.get("avoid") == []:
        raise QueryError(QueryFault.NOTHING_TO_AVOID)
    return Query(
        start,
        end,
        everyday=_is_on(options.get("everyday")),
        edits=_is_on(options.get("edits")),
        avoid=tuple(dict.fromkeys(options.get("avoid", ()))),
        via=None if via is None else one_word(" ".join(via), "via"),
    )


def _group_options(tokens: list[Token]) -> dict[str, list[str]]:
    options: dict[str, list[str]] = {}
    name = ""
    for word, continues_list, is_label in tokens:
        takes_words = name in ("avoid", "via")
        must_be_word = takes_words and (not options[name] or (name == "avoid" and continues_list))
        if word in _OPTIONS and not must_be_word:
            name = word
            options.setdefault(name, [])
        elif is_label:
            raise QueryError(QueryFault.UNKNOWN_OPTION, word)
        elif takes_words or (name and word in _ANSWERS):
            options[name].append(word)
        else:
            raise QueryError(QueryFault.EXTRA_WORD, word)
    return options


def _is_on(answers: list[str] | None) -> bool:
    return answers is not None and all(_ANSWERS[answer] for answer in answers)
