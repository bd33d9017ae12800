"""Traces an inflected form, such as hoped or geese, to its base."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from wordlists.meanings.senses import Part, Sense

_DOUBLES_ITS_END = re.compile(r"(qu|[^aeiou])*[aeiou][^aeiouwxy]")


class Inflection(NamedTuple):
    """`name` is what the form is of its base, such as its plural."""

    name: str
    base: str
    part: Part


def trace(
    senses: Mapping[str, Sequence[Sense]],
    irregular: Iterable[tuple[str, str, Part]],
    words: Set[str],
) -> dict[str, list[Inflection]]:
    """Returns what each of `words` may be a form of."""
    forms = list(irregular)
    for base in sorted(senses):
        for part in dict.fromkeys(sense.part for sense in senses[base]):
            forms += [(form, base, part) for form in _regular_forms(base, part, words)]
    found = defaultdict(list)
    for form, base, part in dict.fromkeys(forms):
        if form in words and base in senses:
            found[form].append(Inflection(_name(form, part), base, part))
    return dict(found)


def _regular_forms(base: str, part: Part, words: Set[str]) -> Iterator[str]:
    if part in (Part.NOUN, Part.VERB):
        if re.search(r"([sxzo]|[cs]h|[^aeiou]y)$", base):
            yield _with_ending(base, "es")
        if not base.endswith("s"):
            yield f"{base}s"
    if part is Part.VERB:
        yield from (_with_ending(base, "ed"), _with_ending(base, "ing"))
    # Many words in -er are not comparatives, so one counts only beside its superlative.
    if part is Part.ADJECTIVE and _with_ending(base, "est") in words:
        yield from (_with_ending(base, "er"), _with_ending(base, "est"))


def _with_ending(base: str, ending: str) -> str:
    if ending == "ing" and base.endswith(("ee", "oe")):
        return base + ending
    if base.endswith("e"):
        return base[:-1] + ending
    if ending != "ing" and re.search(r"[^aeiou]y$", base):
        return f"{base[:-1]}i{ending}"
    if ending != "es" and _DOUBLES_ITS_END.fullmatch(base):
        return base + base[-1] + ending
    return base + ending


def _name(form: str, part: Part) -> str:
    if part is Part.NOUN:
        return "plural"
    if part is Part.ADJECTIVE:
        return "superlative" if form.endswith("st") else "comparative"
    return "past tense" if form.endswith("ed") else "form"
