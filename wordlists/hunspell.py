"""Every form that a Hunspell dictionary's affixes make of its words."""

from collections.abc import Iterator, Set
from typing import Any

from spylls.hunspell import Dictionary

# No affix takes more than this many letters off a word.
MOST_STRIPPED = 4


def forms(path: str, longest: int) -> set[str]:
    """`path` has no extension. Compounds that the dictionary does not list are left out."""
    dictionary = Dictionary.from_files(path)
    rules = dictionary.aff
    bound, found, forbidden = {rules.NEEDAFFIX, rules.ONLYINCOMPOUND}, set(), set()
    for entry in dictionary.dic.words:
        if rules.FORBIDDENWORD in entry.flags:
            forbidden.add(entry.stem)
        elif entry.stem.isalpha() and len(entry.stem) <= longest + MOST_STRIPPED:
            is_symbol = rules.KEEPCASE in entry.flags  # French marks its units so.
            if not is_symbol and rules.ONLYINCOMPOUND not in entry.flags:
                made = _affixed(rules, entry.stem, entry.flags)
                found |= {w for w, flags in made if len(w) <= longest and not flags & bound}
    return {word for word in found - forbidden if word.isalpha()}


def _affixed(rules: Any, stem: str, flags: Set[str]) -> Iterator[tuple[str, Set[str]]]:
    """Yields each form with the flags of what was added last."""
    yield stem, flags
    prefixes = [prefix for flag in flags for prefix in rules.PFX.get(flag, ())]
    prefixes = [each for each in prefixes if each.add.isalpha() and each.cond_regexp.search(stem)]
    for prefix in prefixes:
        yield prefix.add + stem.removeprefix(prefix.strip), prefix.flags
    for word, suffix in _suffixed(rules, stem, flags):
        yield word, suffix.flags
        for longer, second in _suffixed(rules, word, suffix.flags):
            yield longer, second.flags
        for prefix in prefixes:
            if prefix.crossproduct and suffix.crossproduct:
                yield prefix.add + word.removeprefix(prefix.strip), prefix.flags | suffix.flags


def _suffixed(rules: Any, word: str, flags: Set[str]) -> Iterator[tuple[str, Any]]:
    for flag in flags:
        for suffix in rules.SFX.get(flag, ()):
            if word.endswith(suffix.strip) and suffix.cond_regexp.search(word):
                yield word.removesuffix(suffix.strip) + suffix.add, suffix
