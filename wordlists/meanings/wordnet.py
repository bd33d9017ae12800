"""Reads WordNet's database, whose formats are in the manual pages wndb(5) and senseidx(5)."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from pathlib import Path
from typing import NamedTuple

from wordlists.meanings.senses import Part, Sense

FOLDER = Path("/usr/share/wordnet")
_PARTS = {"noun": Part.NOUN, "verb": Part.VERB, "adj": Part.ADJECTIVE, "adv": Part.OTHER}
_FILE_OF_TYPE = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_UNFIT_USAGES = {"ethnic_slur", "obscenity", "disparagement", "trade_name", "acronym"}
_USAGE = re.compile(r";u (\d{8})")
_PRODUCT = re.compile(r"\b(flesh|wood|fur|quantity) (of|contained|that can)\b")


class _Ranked(NamedTuple):
    """A sideline goes by another name first, or is what comes of the thing, as eel is a food."""

    sense: Sense
    is_sideline: bool
    number: int


def read_senses(slurs: Set[str]) -> dict[str, list[Sense]]:
    """Each word's senses, the commonest first. Names and senses labelled as rude are left out."""
    synsets = {(name, line[:8]): line for name in _PARTS for line in _lines(f"data.{name}")}
    found = defaultdict(list)
    for line in _lines("index.sense"):
        key, offset, number, uses = line.split()
        word, place = key.split("%")
        name = _FILE_OF_TYPE[place[0]]
        synset = synsets[name, offset]
        synonyms = _words_of(synset)
        usages = {w for each in _USAGE.findall(synset) for w in _words_of(synsets["noun", each])}
        if word in synonyms and not usages & _UNFIT_USAGES and slurs.isdisjoint(synonyms):
            gloss = synset.partition(" | ")[2].partition('"')[0].replace("`", "'")
            is_sideline = synonyms[0] != word or bool(_PRODUCT.search(gloss))
            sense = Sense(_PARTS[name], gloss, int(uses))
            found[word].append(_Ranked(sense, is_sideline, int(number)))
    return {word: _commonest_first(ranked) for word, ranked in found.items()}


def read_irregular_forms() -> Iterator[tuple[str, str, Part]]:
    """Yields each form with its base, such as geese and goose."""
    for name in ("noun", "verb", "adj"):
        for form, *bases in map(str.split, _lines(f"{name}.exc")):
            yield from ((form, base, _PARTS[name]) for base in bases if base != form)


def _commonest_first(ranked: list[_Ranked]) -> list[Sense]:
    """The part of speech that is used most comes first, and within it the sense that is."""
    uses = {part: sum(r.sense.uses for r in ranked if r.sense.part is part) for part in Part}

    def rank(each: _Ranked) -> tuple[int, ...]:
        part = each.sense.part
        return (-uses[part], -each.sense.uses, each.is_sideline, part.value, each.number)

    return [each.sense for each in sorted(ranked, key=rank)]


def _words_of(synset: str) -> list[str]:
    """The words keep their capitals, and lose an adjective's marker, such as (p)."""
    _, _, _, count, *rest = synset.split()
    return [word.partition("(")[0] for word in rest[: 2 * int(count, 16) : 2]]


def _lines(name: str) -> list[str]:
    """The lines of a file, without its licence, which is indented."""
    lines = (FOLDER / name).read_text("ascii").splitlines()
    return [line for line in lines if not line.startswith(" ")]
