"""Reads GCIDE as Debian packages it for dictd: plain text, laid out like the printed dictionary.

An entry is its headwords, part of speech and etymology, and then a paragraph for each sense.
Whatever does not come out as clean prose is left out.
"""

import gzip
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace
from pathlib import Path

from wordlists.meanings.senses import Part, Sense

FILE = Path("/usr/share/dictd/gcide.dict.dz")
_ENTRY_START = re.compile(r"^(?=\S[^\n\\]* \\)", re.MULTILINE)
_HEADWORD = re.compile(r"(?:^|, +)([A-Za-z][a-z]{2,})\s+\\")
_PART = re.compile(r"\b(n|v|a|adj|adv|prep|pron|conj|interj|imp|p|pl)\.")
_PARTS = {"n": Part.NOUN, "v": Part.VERB, "a": Part.ADJECTIVE, "adj": Part.ADJECTIVE}
_NOT_A_WORD = re.compile(r"\b(prop|abbr|pref|suff)")
_ACCENTED = re.compile(r"""\[[=^'"`~.,-]?([a-z]|ae|oe)[\^.,]?\]""")
_ASIDE = re.compile(r"\[[^][]*\]|\((?:[^()a-z][^()]*|[^()]*[][`*\"][^()]*)\)")
_HEADING = re.compile(r"(?:.*(?:[,;&]|\bpl\.|\bv\.) *\n|.*\n(?=.*\\))*.*\n")
_RUDE_LABEL = re.compile(
    r"\[[^]]*\b(low|vulgar|cant|slang|offensive|derog|disparag|contempt|obscene)", re.IGNORECASE
)
# The labels that are shown. A sense that has none is preferred, and then these in their order.
_LABELS = {"Scot": "Scots", "Prov": "dialect", "Archaic": "archaic", "Obs": "obsolete"}
_REFERENCE = re.compile(
    r"(?:See|Same as|(?:An? )?(?:\w+ )?(?:[Vv]ariant|form|spelling) of)(?: \d[a-z]+)? \{(\w+)\}"
)
_FORM = re.compile(r"\b(imp|p\. ?p|pl|pres)\.[^{\n]*\s+of\s+\{?([A-Z][a-z]+)\b")
_FORM_NAMES = {"imp": "past tense", "p.p": "past participle", "pl": "plural", "pres": "form"}
_VARIANTS = re.compile(r"\[(?:Written\s+also|Also\s+(?:written|spelled))([^]]*)")
_POINTER = re.compile(r"(?:same as|(?:tense|participle|plural|form) of) ([a-z]+)$")
_MOST_SENSES_TO_FOLLOW = 5  # With more, there is no telling which one is meant.
_SENTENCE_END = re.compile(r"(?<!\besp)(?<!\b[A-Za-z])(?<!\bSt)\.(?: |$)|[;,:]? --|[;,] as,")
_NOT_A_MEANING = r"See |Same |Syn|Note|Alt|[Vv]ars?$|[Cc]ompar$|and |Of \w+$"
_PROSE = re.compile(rf"(?!{_NOT_A_MEANING})[A-Za-z][A-Za-z0-9 ,;'\"()-]{{2,}}")


def read_senses() -> dict[str, list[Sense]]:
    """Each word's senses, those still in use first. Senses labelled as rude are left out."""
    text = _ACCENTED.sub(r"\1", gzip.decompress(FILE.read_bytes()).decode("ascii", "replace"))
    found: dict[str, list[tuple[str, Sense]]] = defaultdict(list)
    variants = []
    for entry in _ENTRY_START.split(text)[1:]:
        senses = list(_labelled_senses(entry))
        headwords = [word.lower() for word in _HEADWORD.findall(entry.partition("\n")[0])]
        for word in headwords:
            found[word] += senses
        if senses and headwords and (also := _VARIANTS.search(entry.partition("\n\n")[0])):
            label, sense = senses[0]
            same = replace(sense, gloss=f"same as {headwords[0]}: {sense.gloss}")
            variants += [(word, (label, same)) for word in re.findall(r"\{([a-z]+)\}", also[1])]
    for word, labelled in variants:
        found[word].append(labelled)
    order = ["", *_LABELS.values()]
    return {
        word: [
            replace(sense, gloss=f"({label}) {sense.gloss}") if label else sense
            for label, sense in sorted(senses, key=lambda pair: order.index(pair[0]))
        ]
        for word, senses in found.items()
    }


def follow_references(
    senses: Mapping[str, Sequence[Sense]], everyday: Set[str]
) -> dict[str, list[Sense]]:
    """Explains a sense that only points to a rare word, or drops it if that has no meaning."""

    def followed(word: str, sense: Sense) -> Iterator[Sense]:
        pointer = _POINTER.search(sense.gloss)
        if pointer and word == f"un{pointer[1]}":
            return  # It points to its opposite.
        if not pointer or pointer[1] in everyday:
            yield sense
            return
        targets = senses.get(pointer[1], [])
        for target in targets if len(targets) <= _MOST_SENSES_TO_FOLLOW else []:
            if sense.part in (target.part, Part.OTHER) and not _POINTER.search(target.gloss):
                unlabelled = re.sub(r"^\(\w+\) ", "", target.gloss)
                yield replace(sense, gloss=f"{sense.gloss}: {unlabelled}")

    return {w: [f for each in own for f in followed(w, each)] for w, own in senses.items()}


def is_out_of_use(line: str) -> bool:
    return any(f"({label})" in line for label in _LABELS.values())


def _labelled_senses(entry: str) -> Iterator[tuple[str, Sense]]:
    first, *rest = entry.split("\n\n")
    opening = _without_asides(first) + "\n"
    heading = _HEADING.match(opening)
    if not heading or _NOT_A_WORD.search(grammar := re.sub(r".*\\", "", heading[0])):
        return
    named = _PART.search(grammar)
    part = _PARTS.get(named[1], Part.OTHER) if named else Part.OTHER
    if re.search(r"n\. ?pl\.", grammar):
        part = Part.OTHER  # It has no plural of its own.
    if form := _FORM.search(opening[: heading.end() + 40]):
        name = _FORM_NAMES[form[1].replace(" ", "")]
        yield _label(first), Sense(Part.OTHER, f"{name} of {form[2].lower()}")
        return
    numbered = [(each, _without_asides(each)) for each in rest if re.match(r" {3}\d+\. ", each)]
    for paragraph, text in [(first, opening[heading.end() :]), *numbered]:
        if not _RUDE_LABEL.search(paragraph) and (gloss := _gloss(text)):
            yield _label(paragraph), Sense(part, gloss)


def _without_asides(text: str) -> str:
    """Removes etymologies, labels and pronunciations, which may be nested."""
    while (shorter := _ASIDE.sub("", text)) != text:
        text = shorter
    return text


def _label(paragraph: str) -> str:
    labels = " ".join(re.findall(r"\[((?:Obs|Scot|Prov|Archaic)[^]{]{0,30})\]", paragraph))
    if re.search(r"\bobs\. ", paragraph.partition("[")[0]):
        return _LABELS["Obs"]
    return next((shown for label, shown in _LABELS.items() if label in labels), "")


def _gloss(text: str) -> str | None:
    text = re.sub(r"^(\d+\. )?(\(a\) )?", "", " ".join(text.split()))
    if reference := _REFERENCE.match(text):
        return f"same as {reference[1].lower()}"
    sentence = _SENTENCE_END.split(re.sub(r"[{}]", "", text))[0].replace("esp.", "especially")
    sentence = re.sub(r" (?=[,;])|,? etc$", "", sentence).strip()
    if not _PROSE.fullmatch(sentence) or sentence.count("(") != sentence.count(")"):
        return None
    return (sentence[0].lower() + sentence[1:]).removeprefix("hence, ")
