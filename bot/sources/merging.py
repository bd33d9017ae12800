"""Merging word lists into one lexicon."""

from collections.abc import Collection

from bot.engine.familiarity import levels_by_count
from bot.engine.lexicon import Lexicon
from bot.sources.languages import Language, built_in
from bot.wordfiles.tally import WordList


def in_letters_of(language: Language, found: WordList) -> WordList:
    """Folds the accents that the language ignores, and merges words that then match."""
    counts: dict[str, float] = {}
    plain = set()
    for word, count in found.counts.items():
        key = language.key(word)
        counts[key] = max(counts.get(key, count), count)
        is_a_noun = language.capitalises_nouns and key in built_in(language.code)
        if word not in found.names or is_a_noun:
            plain.add(key)
    return WordList(counts, found.report, frozenset(counts.keys() - plain), language.code)


def lexicon_of(lists: Collection[WordList]) -> Lexicon:
    """Merges the lists and adds up their counts. A word with no count ranks last."""
    first, *others = (each.counts for each in lists)
    merged = first.copy()
    for counts in others:
        for word, count in counts.items():
            merged[word] = merged.get(word, 0) + count
    names = frozenset(
        word
        for word in frozenset[str]().union(*(each.names for each in lists))
        if all(word in each.names or word not in each.counts for each in lists)
    )
    return Lexicon.ranked(levels_by_count(merged), names, next(iter(lists)).language)
