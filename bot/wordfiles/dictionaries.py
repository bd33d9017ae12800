"""Two formats with a syntax of their own: Hunspell's .dic, and Knuth's words.dat."""

import re

from bot.wordfiles.listing import Listing
from bot.wordfiles.phrases import Phrase
from bot.wordfiles.sampling import sample

_FLAGGED = re.compile(r"[^\s/]+/[^\s/]+(\s|$)")
_AFTER_STEM = re.compile(r"(?<!\\)/.*|\t.*| +\w\w:.*")


def read_dictionary(lines: list[str], name: str) -> Listing | None:
    """None if it is neither."""
    if lines[0].startswith("*") and "Stanford GraphBase" in lines[0]:
        return _graphbase(lines)
    some = [line for line in sample(lines) if _is_entry(line)]
    first = next(filter(_is_entry, lines), "").strip()
    has_count = first.isdecimal()
    flagged = [line for line in some if _FLAGGED.match(line)]
    # Flags are mostly capitals, unlike what follows the slash in "and/or" or "cat/5".
    are_flags = sum(map(_has_flags, flagged)) > len(some) / 3
    if are_flags or (has_count and (flagged or name.lower().endswith(".dic"))):
        stems = [_AFTER_STEM.sub("", line).strip() for line in lines if _is_entry(line)]
        note = "A Hunspell dictionary, so stems only: plurals and other inflections are missing."
        return Listing(stems[has_count:], notes=[Phrase(note)])
    return None


def _has_flags(line: str) -> bool:
    return any(map(str.isupper, line.partition("/")[2][1:] or line[-1]))


def _is_entry(line: str) -> bool:
    return bool(line.strip()) and not line.startswith(("#", "\t", " ", "/"))


def _graphbase(lines: list[str]) -> Listing:
    """Five letters; `*` if common or `+` if advanced; then counts in seven bodies of text."""
    records = [line for line in lines if line.strip() and not line.startswith("*")]
    bonus = {"*": 100, "+": 10}
    counts = [
        bonus.get(line[5:6], 0) + sum(map(float, re.findall("[0-9]{1,15}", line[6:])))
        for line in records
    ]
    return Listing([line[:5] for line in records], counts)
