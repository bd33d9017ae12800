"""Reads WordNet's database, whose formats are in the manual pages wndb(5) and senseidx(5)."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from pathlib import Path

from wordlists.meanings.senses import Part, Sense

FOLDER = Path("/usr/share/wordnet")
_PARTS = {"noun": Part.NOUN, "verb": Part.VERB, "adj": Part.ADJECTIVE, "adv": Part.OTHER}
_FILE_OF_TYPE = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
_UNFIT_USAGES = {"ethnic_slur", "obscenity", "disparagement", "trade_name", "acronym"}
_USAGE = re.compile(r";u (\d{8})")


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
        if word in synonyms and not usages & _UNFIT_USAGES and not synonyms & slurs:
            gloss = synset.partition(" | ")[2].partition('"')[0].replace("`", "'")
            found[word].append((int(number), Sense(_PARTS[name], gloss, int(uses))))
    return {word: _commonest_first(numbered) for word, numbered in found.items()}


def read_irregular_forms() -> Iterator[tuple[str, str, Part]]:
    """Yields each form with its base, such as geese and goose."""
    for name in ("noun", "verb", "adj"):
        for form, *bases in map(str.split, _lines(f"{name}.exc")):
            yield from ((form, base, _PARTS[name]) for base in bases if base != form)


def _commonest_first(numbered: list[tuple[int, Sense]]) -> list[Sense]:
    """Senses are numbered within a part of speech. The part that is used most comes first."""
    uses = {part: sum(s.uses for _, s in numbered if s.part is part) for part in Part}
    numbered.sort(key=lambda pair: (-uses[pair[1].part], pair[1].part.value, pair[0]))
    return [sense for _, sense in numbered]


def _words_of(synset: str) -> set[str]:
    """The words keep their capitals, and lose an adjective's marker, such as (p)."""
    _, _, _, count, *rest = synset.split()
    return {word.partition("(")[0] for word in rest[: 2 * int(count, 16) : 2]}


def _lines(name: str) -> list[str]:
    """The lines of a file, without its licence, which is indented."""
    lines = (FOLDER / name).read_text("ascii").splitlines()
    return [line for line in lines if not line.startswith(" ")]
