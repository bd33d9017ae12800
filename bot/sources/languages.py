"""The built-in languages, each a folder of `wordlists`. Words are read when first needed."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from functools import cache, cached_property, partial
from importlib.resources import files

from bot.engine.lexicon import Lexicon, Theme
from bot.engine.tokens import spelled_for
from bot.engine.words import ENGLISH, capitals, normalize

_FOLDER = files("wordlists")
_FOUND = [each.name for each in _FOLDER.iterdir() if (each / "language.toml").is_file()]
CODES = tuple(sorted(_FOUND, key=lambda code: (code != ENGLISH, code)))


@dataclass(frozen=True)
class Language:
    """`keyboard` has its rows of letters. `pars` are the daily's, where they are not English's.

    `example` is the ladder that the help shows.
    """

    code: str
    name: str
    keyboard: tuple[str, ...]
    pars: Mapping[int, tuple[int, ...]]
    example: tuple[str, ...]
    capitalises_nouns: bool

    @cached_property
    def alphabet(self) -> Set[str]:
        return {*"".join(self.keyboard)}

    def key(self, spelling: str) -> str:
        """Returns the word as it is stored and compared, with its accents folded.

        >>> [language_of(code).key(word) for code, word in [("es", "Ñandú"), ("de", "Füße")]]
        ['ñandu', 'füsse']
        """
        return spelled_for(self, normalize(spelling))


@cache
def language_of(code: str) -> Language:
    facts = tomllib.loads(_read(code, "language.toml"))
    pars = {int(length): tuple(week) for length, week in facts.get("pars", {}).items()}
    keyboard, example = tuple(facts["keyboard"]), tuple(facts["example"])
    capitalises_nouns = facts.get("capitalises_nouns", False)
    return Language(code, facts["name"], keyboard, pars, example, capitalises_nouns)


@cache
def built_in(code: str) -> Lexicon:
    """Returns a language's shared lexicon. Each length is read from disk when first needed."""
    names = [entry.name for entry in (_FOLDER / code).iterdir()]
    language = language_of(code)
    return Lexicon(
        partial(_levels, code),
        [int(name[:2]) for name in names if re.fullmatch(r"\d\d\.txt", name)],
        quiet=_curated_keys(language, "quiet"),
        blocked=_curated_keys(language, "blocked"),
        not_ends=_curated_keys(language, "not-ends"),
        letters=lambda: language.alphabet,
        language=code,
        pars=language.pars,
        examples=[(language.example[0], language.example[-1])],
        find_prefixed=partial(_levels_starting_with, code),
        themes=_themes(code),
    )


def english() -> Lexicon:
    return built_in(ENGLISH)


def or_english(code: str) -> str:
    """Returns the code if its language is built in, and English's otherwise."""
    return code if code in CODES else ENGLISH


def spelling(word: str, code: str) -> str:
    """The word as a dictionary has it, such as Fuß or cœur."""
    if code == ENGLISH or code not in CODES or len(word) not in built_in(code).lengths:
        return word
    lines = _lines_kept(code, len(word))
    start = lines.find(f"\n{word} ") + 1
    fields = lines[start : lines.index("\n", start)].split() if start else []
    return fields[2] if len(fields) > 2 else word


def shown(word: str, code: str) -> str:
    """Returns the word with its accents, but with the same length: ss stays ss.

    >>> shown("cafe", "fr"), shown("coeur", "fr"), shown("fuss", "de")
    ('café', 'coeur', 'fuss')
    """
    if (written := spelling(word, code)) == word:
        return word
    key = language_of(code).key
    return "".join(each if len(key(each)) == 1 else key(each) for each in written.lower())


def all_shown(words: Iterable[str], code: str) -> list[str]:
    return [shown(word, code) for word in words]


def shown_in_capitals(word: str, code: str) -> str:
    return capitals(shown(word, code), code)


@cache
def clues() -> dict[str, str]:
    return dict(line.split("\t") for line in _entries(ENGLISH, "clues.txt"))


def theme_title(start: str, end: str, code: str) -> str | None:
    """The title of a pair, if it is one of the language's themes."""
    themes = built_in(code).themes
    return next((each.title for each in themes if (each.start, each.end) == (start, end)), None)


def curated(code: str, name: str) -> list[str]:
    """One of a language's model-labelled lists, as its words are written there."""
    return _entries(code, f"curated/{name}.txt")


def _themes(code: str) -> list[Theme]:
    if not (_FOLDER / code / "themes.txt").is_file():
        return []
    return [Theme(*line.split("\t")) for line in _entries(code, "themes.txt")]


def _entries(code: str, name: str) -> list[str]:
    return [line for line in _read(code, name).splitlines() if line and not line.startswith("#")]


def _read(code: str, name: str) -> str:
    return (_FOLDER / code).joinpath(*name.split("/")).read_text("utf-8")


@cache
def _lines_kept(code: str, length: int) -> str:
    """Caches a file as plain text, which takes far less memory than a dict would."""
    return "\n" + _read(code, f"{length:02}.txt")


def _levels(code: str, length: int) -> dict[str, int]:
    return _levels_in("\n" + _read(code, f"{length:02}.txt"))


def _levels_starting_with(code: str, prefix: str, length: int) -> dict[str, int]:
    return _levels_in(_lines_kept(code, length), prefix)


def _levels_in(lines: str, prefix: str = "") -> dict[str, int]:
    entries = re.findall(rf"\n({re.escape(prefix)}\w*) (\d+)", lines)
    return {word: int(level) for word, level in entries if word.isalpha()}


def _curated_keys(language: Language, name: str) -> frozenset[str]:
    return frozenset(map(language.key, curated(language.code, name)))
